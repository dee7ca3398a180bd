# %% [markdown]
# # 02 · Instance-based learning
#
# Both maps below come from the nearest-neighbour rule. The left one remembers 250 examples. The
# right one threw nearly nine in ten of them away, and is almost as accurate. It saw each example
# only once, and had to keep it or lose it on the spot, without knowing what would come next. How
# could it tell which to keep?

# %%
import numpy as np

import milcourse as mc
from milcourse.lessons import instance_based as lesson

lesson.puzzle_figure()

# %% [markdown]
# Look at where the survivors lie, and guess the rule before you read on. It fits in one line. It
# also has a serious flaw, and mending that will take some statistics.
#
# **By the end of this lesson** you will be able to
#
# - write IB1 and IB2, two learners that take their examples one at a time;
# - explain why wrong labels hurt IB2 so badly, and how IB3 finds them out;
# - weigh accuracy against storage, and hold a rerun experiment against a published one.
#
# It assumes the nearest-neighbour rule and scaling, from lesson 01. The core takes 70 minutes.
#
# ## 1. IB1: learning by remembering (minutes 0–9)
#
# What has a learner learnt? A decision tree can show you its tree, and a linear model its weights.
# That thing is called the **concept description**. In instance-based learning it is just a set of
# stored examples, which this lesson calls **instances**, as its source does. Here an instance keeps
# its label. Aha, Kibler and Albert (1991) described such a learner by three parts:
#
# 1. a **distance**, which says how alike two examples are;
# 2. a **classifier**, which turns distances into a class: here, the class of the nearest instance;
# 3. an **updater**, which decides what to store.
#
# Their three learners, IB1, IB2 and IB3, differ mainly in the updater. All are **incremental**:
# examples arrive one at a time, and the learner is ready to predict after each. IB1 is the simplest.
#
# > **IB1.** For each example in turn: guess its class from the nearest stored instance. Then store it.
#
# Our examples are points in a square, and class 1 is the inside of a disc. Each accuracy in the
# pictures is measured on 5,000 new points.

# %%
lesson.growing_figure()

# %% [markdown]
# Nobody drew a circle. The border is a by-product of what is stored, and it sharpens as examples
# arrive.
#
# Why guess at all, if the example is stored whatever happens? Because the guess is made *before*
# the learner has seen the answer. So each example is first a fair test, and then a lesson.
#
# ### Exercise 1: IB1's guesses
#
# Row 0 arrives at an empty memory, so the guesses start at row 1. Take care that no row sees itself
# or the future.

# %%
def ib1(X, y):
    """A list of the classes guessed for rows 1, 2, ... of X, whose true classes are in y.

    Use plain Euclidean distance. Of equally near rows, take the earliest.
    """
    ### BEGIN SOLUTION
    guesses = []
    for i in range(1, len(X)):
        distances = np.linalg.norm(X[:i] - X[i], axis=1)
        guesses.append(y[distances.argmin()])
    return guesses
    ### END SOLUTION


lesson.ib1.check(ib1)

# %% [markdown]
# Here are those guesses on the 250 examples of the first picture. The cell uses your function if it
# passed, and otherwise the library's.

# %%
disc = mc.datasets.make_plane(250, random_state=0, concept="disc")
wrong = np.array(lesson.ib1.function(disc.X, disc.y)) != disc.y[1:]
print(f"{wrong.sum()} of the {len(wrong)} guesses were wrong")

# %% [markdown]
# ## 2. IB2: keep only the surprises (minutes 9–20)
#
# More than nine guesses in ten were right. An example that is guessed rightly tells IB1 little that
# it did not know, yet it takes up memory for ever and slows every prediction. That suggests the rule
# behind the opening puzzle.
#
# > **IB2.** Store the first example. For each later one: guess its class from the nearest stored
# > instance. Store it **only if the guess was wrong**.
#
# Follow it through six examples. In each panel the shading is the map that the new example meets,
# and the arrow points to its nearest stored instance.

# %%
lesson.trace_figure()

# %% [markdown]
# Examples 1 and 3 land on their own colour, and are forgotten. Examples 2, 4 and 5 land on the
# wrong colour. Each is stored, and wins back the ground around it.
#
# Once the map is roughly right, mistakes happen only near the border between the classes. So that
# is where IB2's instances gather, as they did in the opening picture. The inside of a region can be
# as large as you like, and costs almost nothing.
#
# ### Exercise 2: IB2
#
# Start from your IB1. A forgotten example can no longer be anybody's neighbour.

# %%
def ib2(X, y):
    """A list of the row numbers that IB2 stores, taking the rows of X in order.

    Use plain Euclidean distance. Of equally near rows, take the earliest.
    """
    ### BEGIN SOLUTION
    kept = [0]
    for i in range(1, len(X)):
        nearest = kept[np.linalg.norm(X[kept] - X[i], axis=1).argmin()]
        if y[nearest] != y[i]:
            kept.append(i)
    return kept
    ### END SOLUTION


lesson.ib2.check(ib2)

# %% [markdown]
# IB1 ends with the same memory however its examples are ordered. IB2 does not, because what
# surprises it depends on what it has already seen.
#
# ### Challenge 1: a lucky order (optional, 7 minutes)

# %%
from milcourse.lessons import instance_based as lesson

lesson.order.widget(learner=lesson.ib2.function)

# %%
### BEGIN SOLUTION
lesson.order.check(first=(11, 4, 7))
### END SOLUTION

# %% [markdown]
# You could see all twelve examples and plan. IB2 cannot, so it finds a small memory, but seldom the
# smallest. An unlucky order can do real harm. Many files are sorted by class, so **shuffle the rows**
# before you give them to IB2 or IB3.
#
# ## 3. Noise (minutes 20–24)
#
# Real labels are sometimes wrong: a doctor misjudges, or a clerk mistypes. This is **class noise**.
# We imitate it by flipping each training label with probability 10%, and keep the test labels true.
# To make things easy, class 1 is now simply the right half of the square.

# %%
lesson.hoarding_figure()

# %% [markdown]
# A wrongly labelled example is almost bound to be a surprise, so IB2 stores it. Then it does harm
# twice. It claims a patch of the map for the wrong class, and the patch is large, because its
# honest neighbours were thrown away. Later, good examples land in that patch, are misclassified, and
# are stored as well.
#
# So IB2 is a filter that *collects* noise. Here 31 of the 250 labels are wrong, and it stored 28 of
# them: nearly a third of its memory. Without noise the memory grows ever more slowly. With noise it
# goes on growing in proportion to the data.
#
# ## 4. IB3: instances on trial (minutes 24–47)
#
# When it arrives, a wrongly labelled example looks just like a valuable one: both are surprises.
# The difference shows later. A good instance goes on to agree with the examples that land near it,
# and a noisy one does not.
#
# So IB3 keeps a **record** for each instance. An *attempt* is a later example that landed nearby,
# and a *success* is one that had the instance's class. But how good is a record of 3 successes in
# 4 attempts? It is 75%, and so is 300 in 400, yet only one of them could easily be luck.
#
# A **confidence interval** gives the range of true accuracies that could plausibly have produced a
# record. IB3 uses Wilson's. With a share $p$ of successes in $n$ attempts, its lower and upper
# limits are
#
# $$\frac{p + \dfrac{z^2}{2n} \;\pm\; z \sqrt{\dfrac{p(1-p)}{n} + \dfrac{z^2}{4n^2}}}{1 + \dfrac{z^2}{n}}$$
#
# The number $z$ sets how cautious we are. With $z = 1.2816$, the lower limit is below the true
# accuracy about 90% of the time, and the upper limit is above it equally often. We call these the
# 90% limits. With $z = 0.6745$ we get the narrower 75% limits. Here are the 90% limits of four
# records.

# %%
lesson.limits_figure()

# %% [markdown]
# <details><summary><b>Where the formula comes from</b></summary>
#
# If the true accuracy is $a$, the share of successes in $n$ attempts varies around $a$, with a
# variance of $a(1-a)/n$. Call $a$ plausible if our $p$ is within $z$ standard deviations of it. At
# the two limits it is exactly that far:
#
# $$(p - a)^2 = z^2\, \frac{a(1-a)}{n}$$
#
# Multiply out, and collect the powers of $a$:
#
# $$\Big(1 + \frac{z^2}{n}\Big) a^2 - 2\Big(p + \frac{z^2}{2n}\Big) a + p^2 = 0$$
#
# The formula for a quadratic gives the two limits. Under its root stands
# $(p + z^2/2n)^2 - (1 + z^2/n)\,p^2$, which simplifies to $z^2 \big(p(1-p)/n + z^2/4n^2\big)$. The
# familiar formula below takes a short cut: it puts $p$ in place of $a$ in the variance.
#
# </details><br>
#
# For large $n$ the formula is close to the familiar $p \pm z\sqrt{p(1-p)/n}$. The extra terms matter
# for short records. After one success in one attempt, the familiar formula claims an accuracy of
# exactly 100%. Wilson's allows anything from 38% up.
#
# ### Exercise 3: Wilson's limits

# %%
def wilson(successes, attempts, z):
    """The pair (lower limit, upper limit), each from 0 to 1. There is at least one attempt."""
    ### BEGIN SOLUTION
    p, n = successes / attempts, attempts
    middle = p + z**2 / (2 * n)
    margin = z * np.sqrt(p * (1 - p) / n + z**2 / (4 * n**2))
    divisor = 1 + z**2 / n
    return (middle - margin) / divisor, (middle + margin) / divisor
    ### END SOLUTION


lesson.wilson.check(wilson)

# %% [markdown]
# Now we need a standard to hold the record against. Imagine an instance whose position tells us
# nothing. It would still succeed whenever an example happened to be of its class. So the standard
# is the **frequency** of that class among the examples so far. That too is an estimate, and has
# limits of its own.
#
# - An instance is **acceptable** if, with 90% limits, its accuracy lies wholly *above* the frequency.
# - It is **poor**, and is dropped, if with 75% limits its accuracy lies wholly *below* the frequency.
# - Otherwise IB3 waits. The instance stays on trial: it is scored, but has no say in predictions.

# %%
lesson.verdicts_figure()

# %% [markdown]
# A gap that luck would seldom produce is called **significant**, and each of these two rules is a
# *significance test*. The word says nothing about whether the gap is large. The two confidences
# differ on purpose. IB3 is slow to trust and quick to dismiss. A bad instance that is trusted
# spoils predictions, but a good one that is dropped will soon be replaced by another like it.
#
# ### Exercise 4: accept, wait or drop
#
# You may call `limits`. It is your `wilson` if that passed, and otherwise the library's.

# %%
limits = lesson.wilson.function
Z_ACCEPT, Z_DROP = 1.2816, 0.6745


def verdict(successes, attempts, in_class, seen):
    """The word "accept", "wait" or "drop", for a record with at least one attempt.

    Of the `seen` examples so far, `in_class` had the instance's class.
    """
    ### BEGIN SOLUTION
    if limits(successes, attempts, Z_ACCEPT)[0] > limits(in_class, seen, Z_ACCEPT)[1]:
        return "accept"
    if limits(successes, attempts, Z_DROP)[1] < limits(in_class, seen, Z_DROP)[0]:
        return "drop"
    return "wait"
    ### END SOLUTION


lesson.verdict.check(verdict)

# %% [markdown]
# ### Challenge 2: good, but not good enough

# %%
from milcourse.lessons import instance_based as lesson

lesson.unfair.widget(judge=lesson.verdict.function)

# %%
### BEGIN SOLUTION
lesson.unfair.check(successes=32, failures=8, in_class=92)
### END SOLUTION

# %% [markdown]
# The same record can be accepted in one problem and dropped in another. What counts is whether the
# instance knows more than blind guessing does. Here, then, is the whole learner.
#
# > **IB3.** For each example in turn:
# >
# > 1. Guess its class from the nearest *acceptable* instance. If there is none, use a stored instance
# >    drawn at random.
# > 2. If the guess was wrong, store the example, with a record of 0 in 0.
# > 3. Take each earlier instance that is at least as near as the one used. It gains an attempt, and a
# >    success if it has the example's class. Drop it if it is now poor.
#
# Step 3 is how an instance on trial earns a record without being allowed to answer. It is scored
# whenever it *would* have been used, had it been acceptable.
#
# Watch it happen. The arrow points from the new example to the instance that was used, and
# everything within the circle is scored. The picture shows the records *after* that scoring, so an
# instance may just have gained or lost its place. Go back to the start, and step on until the first
# instance is accepted. Then find a wrongly labelled example that is stored, and see what becomes
# of it. The sentence under the picture tells you when a label is wrong. IB3 is not told.

# %%
from milcourse.lessons import instance_based as lesson

lesson.Replay()

# %% [markdown]
# Wrong labels are still stored, but they seldom get a say: at 10% noise, only one of the 25
# instances that are acceptable at the end has a wrong label. Here are the three learners' final maps,
# from the same examples as in section 3. For IB3, "kept" counts the acceptable instances.

# %%
lesson.rescue_figure()

# %% [markdown]
# ## 5. Put it together (minutes 47–70)
#
# Now write the three steps yourself. So that your answer can be checked, one thing changes: while
# no instance is acceptable, use the *oldest* in store, not a random one.
#
# ### Exercise 5: the whole of IB3
#
# A record is a list `[row, successes, attempts]`. `standing` asks your `verdict` about it. When row
# `i` arrives, the classes seen so far include its own, so pass `y[: i + 1]`.

# %%
judge = lesson.verdict.function


def standing(record, seen):
    """The word "accept", "wait" or "drop" for a record, given the classes seen so far."""
    row, successes, attempts = record
    return judge(successes, attempts, np.sum(seen == seen[row]), len(seen)) if attempts else "wait"


def ib3(X, y):
    """The list of the records that are in store at the end, oldest first.

    Row 0 starts in store, as [0, 0, 0]. Use Euclidean distance. No two rows are equally near.
    """
    ### BEGIN SOLUTION
    store = [[0, 0, 0]]
    for i in range(1, len(X)):
        distances, seen = np.linalg.norm(X - X[i], axis=1), y[: i + 1]
        trusted = [record[0] for record in store if standing(record, seen) == "accept"]
        used = trusted[distances[trusted].argmin()] if trusted else store[0][0]
        for record in list(store):
            if distances[record[0]] <= distances[used]:
                record[1] += int(y[record[0]] == y[i])
                record[2] += 1
                if standing(record, seen) == "drop":
                    store.remove(record)
        if y[used] != y[i]:
            store.append([i, 0, 0])
    return store
    ### END SOLUTION


lesson.ib3.check(ib3)

# %% [markdown]
# Here it meets your IB2, on the noisy examples of section 3. Each is tested on 5,000 clean points.

# %%
noisy = mc.datasets.make_plane(250, random_state=0, noise=0.1)
clean = mc.datasets.make_plane(5000, random_state=1)
records = lesson.ib3.function(noisy.X, noisy.y)
memories = {
    "IB2": lesson.ib2.function(noisy.X, noisy.y),
    "IB3": [record[0] for record in records if standing(record, noisy.y) == "accept"],
    "the library's IB3": mc.IB3(scale=False, random_state=0).fit(noisy.X, noisy.y).kept_,
}
for name, rows in memories.items():
    accuracy = mc.IB1(scale=False).fit(noisy.X[rows], noisy.y[rows]).score(clean.X, clean.y)
    print(f"{name}: {accuracy:.1%} right, from {len(rows)} instances")

# %% [markdown]
# IB3 is far more accurate, from far fewer instances. The library's differs a little, because it
# draws at random while nothing is acceptable.
#
# ## 6. Accuracy against storage (optional, 5 minutes)
#
# One picture can be a fluke. The next cell repeats that experiment 50 times at each of five levels
# of noise. The one after it draws the means.

# %% tags=["nbval-ignore-output"]
from milcourse.experiments import aha_noise_study, aha_table

study = aha_noise_study()

# %%
lesson.noise_figure(study)

# %% [markdown]
# Without noise, IB2 is a bargain: 97% right from 7% of the examples. IB3's caution only costs it
# accuracy. At 10% noise the order is reversed. IB2 falls to 78% and keeps 29%, while IB3 scores 94%
# and keeps 7%. It even beats IB1, which believes every label. The paper's own study, with 250 points
# and 10% noise, reported storage of 28.2% and 5.8%. Ours is a reconstruction, with our own border.
#
# ## 7. The published table, rerun (optional, 8 minutes)
#
# Aha, Kibler and Albert compared the learners on six data sets.
#
# | Data | Predict | From | Train / test |
# |:--|:--|:--|:--|
# | Voting | a US politician's party | 16 votes | 350 / 85 |
# | Primary tumor | which of 21 sites a cancer began in | 17 findings | 275 / 64 |
# | LED (generated) | the digit on a faulty display | 7 segments | 200 / 500 |
# | Waveform (generated) | which of 3 kinds of wave | 21 noisy readings | 300 / 500 |
# | Cleveland | heart disease | 13 measurements | 250 / 53 |
# | Hungarian | heart disease | the same, a fifth of them missing | 250 / 44 |
#
# Real data needs a more careful distance. `mc.IB1`, `mc.IB2` and `mc.IB3` divide each numeric
# difference by that feature's range so far. Two categories differ by 0 or 1. A missing value is
# taken to be as far away as it could be. Equally near instances vote.
#
# Like the paper, we average over 50 random splits into training and test rows. That is 900 fits,
# and takes a few seconds. The figure after each ± is the *standard error*: roughly how far that mean
# would move with other splits.

# %% tags=["nbval-ignore-output"]
table = aha_table()

# %%
print(table)

# %%
lesson.table_figure(table)

# %% [markdown]
# The best place in each panel is the top left. "Guessing" means always naming the commonest class.
# On all six sets IB2 saves storage, and pays for it in accuracy. IB3 keeps the least on all six
# sets, and is within a point of IB1 or better than it.
#
# We say that an accuracy *agrees* with the paper's if it is within 2 points, or within two standard
# errors of the difference where that is more. Sixteen do with these splits. With others, the count
# moves by a few. Both **misses** are on Primary tumor, where we are too high.
#
# The likely cause is our vote among equally near instances, which are common there. Taking just the
# earliest of them brings IB1 down close to the paper. But the same rule drops IB1 on LED far below
# it. Notice also that IB2 on Hungarian is 4.5 points too low, and agrees only because it varies so
# much from split to split.
#
# Be careful what you conclude. The paper leaves open the ties, the values of $z$, the starting record
# and the exact rule for missing values. Those details are our **reconstruction**, and we chose them
# with this table in view. The agreement shows that the paper *can* be read in a way that gives its
# results. It is not an independent confirmation.
#
# ## 8. Where they fail (optional, 10 minutes)
#
# IB3 did well on a straight border between two equal classes. Let us give it the disc again, with
# 10% noise. Each mark is one training set of 250 examples.

# %%
lesson.disc_figure()

# %% [markdown]
# On the disc IB3 is a gamble, and often no better than always answering "outside". A curved border
# needs more instances than a straight one, and each must prove itself. Those outside the disc have
# a hard time: two labels in three are of their class already, and noise keeps even a perfect
# instance to about 90%. Telling those two rates apart takes a long record, and 250 examples often
# do not give one.
#
# The table holds a second failure. On Hungarian, IB1 and IB2 do *worse* than always guessing
# "healthy". The distance is to blame. Two missing values count as far apart, so patients with fuller
# records are nearer to everybody. Are those patients typical?

# %%
from sklearn.impute import SimpleImputer
from sklearn.model_selection import ShuffleSplit, cross_val_score
from sklearn.pipeline import make_pipeline

heart = mc.datasets.load_hungarian()
fuller = np.isnan(heart.X).sum(axis=1) <= 2
print(f"ill, of those with at most two values missing: {heart.y[fuller].mean():.0%}")
print(f"ill, of the others: {heart.y[~fuller].mean():.0%}")

splits = ShuffleSplit(50, test_size=44, random_state=0)
models = {
    "missing means far": mc.IB1(),
    "gaps filled with the median": make_pipeline(
        SimpleImputer(strategy="median", keep_empty_features=True), mc.IB1()
    ),
}
for name, model in models.items():
    print(f"IB1, {name}: {cross_val_score(model, heart.X, heart.y, cv=splits).mean():.0%} right")

# %% [markdown]
# They are not: fuller records belong mostly to the ill, so healthy patients find ill neighbours.
# Filling the gaps, a one-line change, brings IB1 within a point or so of IB3. The most
# striking result in the table says as much about missing values as about noise.
#
# ## Recap
#
# - An instance-based learner's concept description is a set of stored examples.
# - IB1 stores everything. IB2 stores only what it misclassifies, which is mostly near the border.
# - Wrong labels are misclassified too, so IB2 collects them.
# - IB3 trusts an instance only when its record is significantly better than its class's frequency,
#   and drops it when the record is significantly worse.
# - That test needs evidence. With few examples, or a very common class, IB3 may trust too little.
# - IB2 and IB3 depend on the order of the examples. Shuffle first.
#
# ## Questions to discuss
#
# Decide on your own answer before you open ours.
#
# **1.** You run IB2 over the same examples again and again, keeping its memory, until a pass stores
# nothing. What can you promise about the result? Is that good news if there is noise?
#
# <details><summary>Answer</summary>
#
# It then classifies every training example rightly, wrong labels included. With two equal rows of
# different classes it may never stop.
#
# </details><br>
#
# **2.** A disease affects one patient in a hundred. Which instances will IB3 accept easily, and
# which hardly ever? What will its predictions look like?
#
# <details><summary>Answer</summary>
#
# A diseased instance need only beat 1%, and a healthy one must beat 99%. So the acceptable ones may
# all be diseased, and false alarms abound.
#
# </details><br>
#
# **3.** IB3 is scored on the storage of its acceptable instances only. When is that fair, and when
# not?
#
# <details><summary>Answer</summary>
#
# It is fair once training is over. While learning goes on, those on trial cost memory and time too.
#
# </details><br>
#
# **4.** The true border moves slowly while the examples arrive. How does each learner cope? What
# would you change in IB3's records?
#
# <details><summary>Answer</summary>
#
# IB1 keeps stale examples, and IB2 only adds corrections. IB3 can drop them, slowly: let old
# attempts fade.
#
# </details>
#
# ## Stretch task
#
# Try to rescue IB3 on the noisy disc. Does it help to have 2,500 examples, or to lower `accept` in
# `mc.IB3`? In your own `ib3`, let old attempts fade. Choose your setting on one set of seeds, and
# report its accuracy on another.
#
# ## References
#
# - Aha, Kibler and Albert (1991). Instance-based learning algorithms. *Machine Learning* 6, 37–66.
# - Breiman, Friedman, Olshen and Stone (1984). *Classification and Regression Trees*. The LED and
#   Waveform problems.
# - Wilson (1927). Probable inference, the law of succession, and statistical inference. *Journal of
#   the American Statistical Association* 22, 209–212.

# %%
lesson.score(version=2)

# %% [markdown]
# **Next:** [03 · Bags and Hausdorff distances](03_bags_and_hausdorff.ipynb)
