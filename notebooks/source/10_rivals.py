# %% [markdown]
# # 10 · Rivals
#
# MILD took us two lessons. It scores every instance of every positive bag, sweeps their thresholds,
# chooses prototypes, and trains an SVM on them against every negative instance: its instance level. Here is a rival that takes two lines: replace each bag
# by the mean of its instances, and fit an SVM. It never asks which instance made a bag positive. How
# far behind will it finish on Musk?

# %%
import numpy as np
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import milcourse as mc
from milcourse.experiments import compare
from milcourse.lessons import rivals as lesson

musks = {"Musk1": mc.datasets.load_musk1(), "Musk2": mc.datasets.load_musk2()}
svm = make_pipeline(StandardScaler(), SVC(C=10))
pair = {"MILD": mc.MILD(), "Mean pooling": mc.PooledClassifier("mean", estimator=svm)}
duels = {
    name: compare(data.bags, data.y, pair, n_splits=5, n_repeats=n, scoring="accuracy", progress=False)
    for (name, data), n in zip(musks.items(), [4, 2], strict=True)
}
for name, duel in duels.items():
    print(f"{name}: MILD minus pooling is", duel.difference("MILD", "Mean pooling"))
lesson.contest_figure(duels)

# %% [markdown]
# It is a tie. On neither set is the gap as much as two standard errors. So was all that work wasted?
#
# The answer is worth more than either method, for it tells you what to ask of *any* clever method: on
# which data does it beat the simplest thing that could work? In this lesson we find out for MILD, and
# meet the rivals that a reviewer will expect you to have tried.
#
# **By the end of this lesson** you will be able to
#
# - say why pooling works on Musk, and predict when it will fail;
# - write the set kernel, MI-SVM, and the question that a forest asks of a bag;
# - spot a leak between bags that share a source, and choose a method for your own data.
#
# It assumes SVMs from lesson 06, and paired differences from lesson 07. The core takes 70 minutes.
#
# ## 1. One row for each bag (minutes 0–12)
#
# **Pooling** sums a bag up in one row, a feature at a time. *Mean pooling* keeps each feature's mean.
# *Min-max pooling* keeps each feature's lowest and highest values, which are two corners of the box
# around the bag. Either way every bag gives a row of the same length, and any ordinary classifier can
# take over.

# %%
lesson.pooling_figure()

# %% [markdown]
# The positive bag has the instances (1, 5), (2, 2) and (6, 5). Its mean is the row (3, 4), and its
# minima and maxima make the row (1, 2, 6, 5). Notice that the mean is not one of its instances, and
# nor is the lower corner.
#
# ### Exercise 1: pooling

# %%
def pool(bags, how):
    """A table with a row for each bag. how is "mean", or "minmax": all minima, then all maxima."""
    ### BEGIN SOLUTION
    if how == "mean":
        return np.array([B.mean(axis=0) for B in bags])
    return np.array([np.concatenate([B.min(axis=0), B.max(axis=0)]) for B in bags])
    ### END SOLUTION


lesson.pool.check(pool)

# %% [markdown]
# A summary forgets. If two bags with different labels get the same row, no classifier can be right
# about both, however many bags it is trained on. Can that happen? Below, a bag is positive if it has
# an instance in the orange disc. A and B share three of their five instances.
#
# ### Challenge 1: one mean, two labels

# %%
from milcourse.lessons import rivals as lesson

lesson.twins.widget()

# %%
### BEGIN SOLUTION
lesson.twins.check(first=(10.5, 1.7), second=(2.5, 3.3))
### END SOLUTION

# %% [markdown]
# ## 2. Why it ties on Musk (minutes 12–16)
#
# So pooling *can* lose the one instance that matters. Why does it not on Musk? Try something cruder
# still. Keep just **one shape of each molecule, chosen at random**, and throw the rest away. If one
# rare shape made a molecule a musk, we would usually lose it, and be left guessing.

# %%
from sklearn.model_selection import StratifiedKFold, cross_val_score


def accuracy(bags, y, seed):
    """The two lines, in five folds."""
    rows = lesson.pool.function(bags, "mean")
    return cross_val_score(svm, rows, y, cv=StratifiedKFold(5, shuffle=True, random_state=seed)).mean()


found, rng = {}, np.random.RandomState(0)
for name, data in musks.items():
    draws = [[B[[rng.randint(len(B))]] for B in data.bags] for _ in range(10)]
    found[name] = {
        "the larger class": [np.bincount(data.y).max() / len(data.y)] * 10,
        "one random shape": [accuracy(bags, data.y, seed) for seed, bags in enumerate(draws)],
        "the mean of all": [accuracy(data.bags, data.y, seed) for seed in range(10)],
    }
lesson.one_shape_figure(found)

# %% [markdown]
# The black lines span ten draws and shuffles. One shape, picked blind, goes over half of the way from
# guessing to the full result. That makes sense: the instances of a bag are all the *same molecule*,
# bent in different ways. Even the shapes that do not fit the nose's receptor still look like shapes of a
# musk.
#
# So in Musk most of a positive bag speaks for its label. There is little ambiguity to resolve, and a
# mean, which listens to every instance, is a sensible summary. Musk made this field, but **Musk cannot
# show that finding the witness is worth the trouble**.
#
# ## 3. The witness rate (minutes 16–28)
#
# For that we need bags whose other instances say nothing. Take 32 images of digits, and call the bag
# positive if any is a 3. In this lesson every true positive counts as a witness, and the share of them
# in a positive bag is the **witness rate**. Here is what mean pooling gets to see.

# %%
lesson.blur_figure()

# %% [markdown]
# The 3 fades into the blur of the other digits. We can say how fast. Look along one feature, in which a
# witness is $\Delta$ higher than the other instances, and those vary with a standard deviation of $s$.
# With $w$ witnesses among $m$ instances, the mean rises by $w\Delta/m$. But a mean of $m$ instances also
# varies by chance, by $s/\sqrt{m}$. What a classifier has to work with is their ratio:
#
# $$\frac{\text{signal}}{\text{noise}} = \frac{w\Delta/m}{s/\sqrt{m}} = \frac{w}{\sqrt{m}} \cdot \frac{\Delta}{s}$$
#
# One witness among a hundred is a tenth as plain as the witness alone. To keep up with a bag that is
# four times as large, pooling needs twice the witnesses. MILD does not average, so a witness stays as
# plain to it as ever. Its trouble with a large bag is different: there are more decoys that might look
# like a witness by chance.
#
# ### Challenge 2: where the tie ends
#
# Each try draws five sets of bags, and in each trains both methods on 40 bags and tests them on 100.

# %%
from milcourse.lessons import rivals as lesson

lesson.last_tie.widget()

# %%
### BEGIN SOLUTION
lesson.last_tie.check(witnesses=8)
### END SOLUTION

# %% [markdown]
# That answers the puzzle. Pooling ties with MILD while witnesses are common, and falls away when they
# are rare. The number that you found belongs to these digits and this size of bag, but the pattern is
# general. A slide of tissue may have ten thousand patches, of which a handful show a tumour.
#
# ## 4. The set kernel (minutes 28–37)
#
# Pooling averages first, and compares afterwards. Gärtner and his colleagues (2002) turned that round:
# compare every instance of one bag with every instance of the other, and *then* average. Two instances
# are alike by the SVM's usual bump, which is 1 when they are equal and fades at a rate $\gamma$. The
# mean likeness of two bags is
#
# $$k(A, B) = \frac{1}{|A|\,|B|} \sum_{a \in A} \sum_{b \in B} \exp\big(-\gamma \lVert a - b \rVert^2\big)$$
#
# A widely spread bag has a low $k$ even with itself. So the **set kernel** divides that out, and gives
# every bag a likeness of 1 with itself:
#
# $$K(A, B) = \frac{k(A, B)}{\sqrt{k(A, A)\,k(B, B)}}$$
#
# Take $A = \{0, 2\}$ and $B = \{1\}$, with $\gamma = 1$. To mean pooling they are the same bag.

# %%
lesson.kernel_figure()

# %% [markdown]
# So $K(A, B) = 0.37 / \sqrt{0.51 \times 1} \approx 0.52$, and they are far from the same. An SVM needs
# nothing but such likenesses, so it can now classify whole bags.
#
# ### Exercise 2: the set kernel

# %%
def set_kernel(A, B, gamma):
    """K(A, B), for two 2-D arrays with a row for each instance."""
    ### BEGIN SOLUTION
    def k(first, second):
        return np.exp(-gamma * ((first[:, None] - second) ** 2).sum(axis=2)).mean()

    return k(A, B) / np.sqrt(k(A, A) * k(B, B))
    ### END SOLUTION


lesson.set_kernel.check(set_kernel)

# %% [markdown]
# The set kernel no longer confuses a witness with a shift in the other instances. But it is still a
# mean, so one witness among many still has a small say. Expect it to outlast pooling, and then to
# fade in the same way.
#
# ## 5. MI-SVM (minutes 37–51)
#
# If we knew the witnesses, we could train an SVM on them. If we had that SVM, it could show us the
# witnesses. Andrews, Tsochantaridis and Hofmann (2002) break the circle by guessing, and then taking
# turns. In their **MI-SVM**, one row is the *stand-in* for each positive bag:
#
# 1. Start with each positive bag's mean as its stand-in.
# 2. Fit an SVM, with the stand-ins as positives and every instance of a negative bag as a negative.
# 3. Make each positive bag's highest-scoring instance its new stand-in.
# 4. Repeat from step 2 until nothing changes. A new bag scores as its best instance.

# %%
lesson.rounds_figure()

# %% [markdown]
# The means are not instances at all, but they lean towards the witnesses, and that is enough to tilt
# the first SVM. It picks an instance from each bag, the second SVM is sharper, and the choice holds.
#
# Compare this with MILD, which judges each candidate *alone* and never changes its mind. MI-SVM judges
# its stand-ins together, so the witnesses of one bag can help it to find those of another.
#
# ### Exercise 3: a round of MI-SVM
#
# Write steps 2 and 3. `lesson.fit_svm(positives, negatives)` takes two tables of instances, and returns
# a fitted SVM. Its `decision_function(B)` gives a score for each row of `B`.

# %%
def one_round(stand_ins, positive_bags, negatives):
    """The new stand-ins: a table with one row from each positive bag. No two scores will tie."""
    ### BEGIN SOLUTION
    svm = lesson.fit_svm(stand_ins, negatives)
    return np.array([B[svm.decision_function(B).argmax()] for B in positive_bags])
    ### END SOLUTION


lesson.one_round.check(one_round)

# %% [markdown]
# ### Exercise 4: put it together
#
# Now all four steps. `next_round` is your `one_round`. Stop after ten rounds at most.

# %%
next_round = lesson.one_round.function


def mi_svm(bags, y, new_bags):
    """The pair (the final stand-ins, a list with a 1 or 0 for each new bag)."""
    ### BEGIN SOLUTION
    positive_bags = [B for B, label in zip(bags, y, strict=True) if label == 1]
    negatives = np.vstack([B for B, label in zip(bags, y, strict=True) if label == 0])
    stand_ins = np.array([B.mean(axis=0) for B in positive_bags])
    for _ in range(10):
        before, stand_ins = stand_ins, next_round(stand_ins, positive_bags, negatives)
        if np.array_equal(before, stand_ins):
            break
    svm = lesson.fit_svm(stand_ins, negatives)
    return stand_ins, [int(svm.decision_function(B).max() > 0) for B in new_bags]
    ### END SOLUTION


lesson.mi_svm.check(mi_svm)

# %% [markdown]
# Your MI-SVM now meets the other three on the digits. Each entry is an accuracy in per cent, with its
# standard error over five sets of bags.

# %%
def trial(n_witnesses, seed):
    bags, y, new_bags, truth = lesson.witness_bags(n_witnesses, 32, seed)
    models = {"Mean pooling": mc.PooledClassifier(), "MILD": mc.MILD(), "Set kernel": mc.SetKernelSVM()}
    scores = {name: model.fit(bags, y).score(new_bags, truth) for name, model in models.items()}
    return scores | {"Your MI-SVM": np.mean(lesson.mi_svm.function(bags, y, new_bags)[1] == truth)}


lesson.rates_figure({n: [trial(n, seed) for seed in range(5)] for n in [1, 3, 12]})

# %% [markdown]
# With 12 witnesses, anything works. With 3, the two methods that look for a witness are far ahead of the
# two that average, and the set kernel lies above pooling, as we expected. With a single witness, all
# four are in trouble.
#
# ### Where MI-SVM fails (optional, 5 minutes)
#
# Is a single witness too hard for an SVM, or has MI-SVM guessed wrongly? Generated bags let us find out.
# We ease the task to one 3 among 16 images, and give a second SVM the true witnesses as its stand-ins.

# %%
def told_or_not(seed):
    data = mc.datasets.make_digit_bags(100, 16, digit=3, random_state=seed)
    bags, y, is_three = np.array(data.bags), data.y, np.array(data.instance_labels)
    stand_ins, called = lesson.mi_svm.function(list(bags[:40]), y[:40], list(bags[40:]))
    better = mc.MISVM().fit(bags[:40], y[:40])
    true_ones = bags[:40][is_three[:40]]
    told = lesson.fit_svm(true_ones, np.vstack(bags[:40][y[:40] == 0]))
    return {
        "stand-ins that are 3s": np.mean((stand_ins == true_ones).all(axis=1)),
        "MI-SVM": np.mean(called == y[40:]),
        "with a better start": better.score(bags[40:], y[40:]),
        "told the witnesses": np.mean([told.decision_function(B).max() > 0 for B in bags[40:]] == y[40:]),
    }


print(lesson.as_table("witnesses", {"1 of 16": [told_or_not(seed) for seed in range(8)]}))

# %% [markdown]
# The task is easy for an SVM that is told the witnesses. MI-SVM's first guess, the mean, is nearly all
# blur. So its first round picks many decoys, its next SVM learns to like those decoys, and it picks them
# again. Taking turns only finds the best answer *near its start*: a **local optimum**.
#
# So the library's `mc.MISVM()` starts elsewhere. From each positive bag it takes an instance that is near
# the other positive bags and far from the negative ones, much as MILD does. That closes half of the gap.
# For the paper's start, write `mc.MISVM(init="mean")`.
#
# <details><summary><b>Its sibling, mi-SVM</b></summary>
#
# The same paper has a second method, told apart by small letters. **mi-SVM** keeps a label for *every*
# instance. It starts by giving each its bag's label. After each fit, the instances of positive bags
# take the SVM's verdict, except that each bag's best one stays positive. So it starts from the
# assumption of a witness rate of one, and suits bags in which witnesses are common. In the library it
# is `mc.MISVM("instance")`.
#
# </details><br>
#
# ## 6. A forest on bags (minutes 51–61)
#
# Pooling and the set kernel take a mean. MILD and MI-SVM look for one instance. You must choose between
# them before you know which suits your data. Komárek and Somol (2018) let the data choose.

# %% [markdown]
# Their method asks a bag just one kind of question. It has a feature $f$, a value $v$ and a share $r$:
#
# > Is the share of the bag's instances whose feature $f$ is at most $v$ greater than $r$?
#
# - With $r = 0$ it asks whether *any* instance is that low.
# - With $r$ just under 1 it asks whether *all* are. The answer "no" then means that some instance is high.
# - With $r$ in between, it counts.

# %% [markdown]
# Take a bag whose values are 1, 2, 5 and 9, and let $v = 2$. Two of the four values are at most 2, so
# the share is 0.5. The bag says yes if $r = 0.25$, and no if $r = 0.5$.
#
# ### Exercise 5: one question

# %%
def ask(bags, f, v, r):
    """A list with each bag's answer, True or False. f is the number of a column."""
    ### BEGIN SOLUTION
    return [np.mean(B[:, f] <= v) > r for B in bags]
    ### END SOLUTION


lesson.ask.check(ask)

# %% [markdown]
# Here are ten bags with one feature. Find a $v$ and an $r$ for which all the positive bags say yes, and
# all the negative ones say no.

# %%
from milcourse.lessons import rivals as lesson

lesson.OneQuestion(lesson.ask.function)

# %% [markdown]
# One question is seldom enough. A **decision tree** asks several, one after another:
#
# 1. Draw some questions at random. Keep the one whose answers separate the two classes best.
# 2. Split the bags into those that say yes and those that say no.
# 3. Do the same in each part, until a part holds only one class. Such a part is a **leaf**.
#
# A new bag follows its answers down to a leaf, and gets that leaf's class. A **forest** is 100 such trees.
# They differ because their questions were drawn at random, and they vote.

# %%
def with_forest(data):
    methods = {"Mean pooling": mc.PooledClassifier(), "MILD": mc.MILD(), "Forest": mc.BagForest()}
    return compare(data.bags, data.y, methods, n_splits=5, n_repeats=2, scoring="accuracy", progress=False)


threes = mc.datasets.make_digit_bags(100, 8, digit=3, random_state=0)
print(lesson.as_table("accuracy (%)", {"Musk1": with_forest(musks["Musk1"]), "one 3 in 8": with_forest(threes)}))

# %% [markdown]
# On Musk1 the forest is close to the other two. It measures no distances, so it is quick, and it needs no
# scaling. Of all the library's methods, it has the best mean score on the ten public data sets in the
# project's `docs/results.md`.
#
# On the digits it is far behind MILD. A question looks at one feature, and no single pixel tells a 3 from
# the other digits. Two questions can ask about two pixels, but different instances may answer them. The
# forest cannot ask whether *the same* instance has both.
#
# ## 7. Bags that share a source (minutes 61–67)
#
# Before you choose any method, make sure that the test is a test. Imagine a clinic with 32 patients and
# six slides from each. Each patient's slides were stained together, so they share a tint. We generate
# such slides with **no sign of illness in them at all**, and call a random half of the patients ill.

# %%
lesson.clinic_figure()

# %% [markdown]
# Shuffle the slides into folds, and every test slide has its siblings in training, with the same tint
# and the same label. The cure is to deal out *patients*, as you would deal cards.
#
# ### Exercise 6: grouped folds

# %%
def deal(patients, n_folds):
    """Each slide's fold, from 0, given a 1-D array of each slide's patient.

    The first patient to appear goes to fold 0, the next new one to fold 1, and so on, round and round.
    """
    ### BEGIN SOLUTION
    order = list(dict.fromkeys(patients))
    return np.array([order.index(patient) % n_folds for patient in patients])
    ### END SOLUTION


lesson.deal.check(deal)

# %%
from sklearn.model_selection import PredefinedSplit


def both_ways(seed):
    slides, y, patients = lesson.clinic(seed)
    rows, each_alone = lesson.pool.function(slides, "mean"), np.arange(len(y))
    return {
        name: cross_val_score(SVC(C=10), rows, y, cv=PredefinedSplit(lesson.deal.function(units, 5))).mean()
        for name, units in {"slides dealt": each_alone, "patients dealt": patients}.items()
    }


print(lesson.as_table("accuracy (%)", {"ten clinics": [both_ways(seed) for seed in range(10)]}))

# %% [markdown]
# There is nothing to learn, and dealing the slides reports 98%. It measures how well the SVM
# recognises a patient. Dealing the patients tells the truth. Nothing in the first result warns you: its
# standard error is the smaller of the two.
#
# ### How small a leak is enough? (optional, 3 minutes)

# %%
from milcourse.lessons import rivals as lesson

lesson.Leak()

# %% [markdown]
# Pass `groups=patients` to `compare`, and it keeps each patient whole, in its searches too. Its
# standard errors then count patients, not slides.
#
# ## 8. MILES (optional, 5 minutes)
#
# MILD chooses its prototypes first, and trains afterwards. **MILES** (Chen, Bi and Wang, 2006) lets
# the classifier choose. It describes a bag by $\exp(-\gamma\,d(x, B)^2)$ for *every* training instance
# $x$. Then it fits a linear SVM that is charged for the absolute size of each weight. That charge
# drives most weights to exactly 0, and the instances that keep a weight are the selected ones.

# %%
eights = mc.datasets.make_digit_bags(200, 5, digit=8, random_state=0)
miles = mc.MILES().fit(eights.bags[::2], eights.y[::2])
print(f"{len(miles.weights_)} of the 500 training images are selected.")
print(f"{miles.score(eights.bags[1::2], eights.y[1::2]):.0%} of the new bags are right.")
highest = np.argsort(-miles.weights_)[:5]
is_eight = np.array(eights.instance_labels[::2])[miles.selected_bags_, miles.selected_rows_]
print(f"{is_eight[highest].sum()} of the five highest weights belong to 8s.")
lesson.miles_figure(miles)

# %% [markdown]
# Here an 8 makes a bag positive. These are the five highest and five lowest weights, and the highest all
# belong to 8s. Unlike MILD, it also keeps instances that speak *against* a bag. Unlike MI-SVM, it
# solves one problem that has no local optimum.
#
# ## 9. The full contest (optional, 10 minutes)
#
# Now everyone runs on the same folds. Pooling has its rows standardised, as in the puzzle, since a
# baseline deserves its best chance. The library's default settings were chosen with Musk in view,
# which flatters them all. To keep the wait to ten or twenty seconds we use one shuffle of five folds, and on Musk2
# the slowest methods sit out. One shuffle is a rough guide, and no league table.

# %% tags=["nbval-ignore-output"]
from milcourse.experiments import default_estimators

field = default_estimators() | {"Mean pooling": pair["Mean pooling"]}
field |= {"Set kernel": mc.SetKernelSVM(), "MI-SVM": mc.MISVM(), "mi-SVM": mc.MISVM("instance")}
field["Diverse Density"] = mc.DiverseDensity()
quick = {name: m for name, m in field.items() if name not in ["Diverse Density", "mi-SVM", "MI-SVM"]}
protocol = {"n_splits": 5, "n_repeats": 1, "scoring": "accuracy"}
results = {
    "Musk1": compare(musks["Musk1"].bags, musks["Musk1"].y, field, **protocol),
    "Musk2": compare(musks["Musk2"].bags, musks["Musk2"].y, quick, **protocol),
}

# %%
lesson.contest_figure(results)

# %%
lesson.differences_figure(results, "Mean pooling")

# %% [markdown]
# Every method is far above guessing, and **none is two standard errors ahead of mean pooling**. Several
# are clearly behind it. That the forest does not lead here is one more reason not to judge by Musk alone. Small gaps are mostly luck: one bag is about one point. The project's `docs/results.md` has this
# contest with ten shuffles of ten folds, and comes to the same verdict. Your figure for Diverse Density
# may differ from your neighbour's, because its climb is sensitive to rounding.
#
# Here is your own MI-SVM on Musk1 beside the library's with the paper's settings, and then what others have published. Each
# published line has its own protocol, so do not rank them. APR and miGraph are methods outside this course.

# %%
from milcourse.experiments import PUBLISHED_MUSK

musk, right = musks["Musk1"], {"yours": 0, "the library's": 0}
for train, test in StratifiedKFold(10, shuffle=True, random_state=0).split(musk.y, musk.y):
    scaled = mc.BagScaler().fit([musk.bags[at] for at in train]).transform(musk.bags)
    bags, y, new_bags = [scaled[at] for at in train], musk.y[train], [scaled[at] for at in test]
    right["yours"] += np.sum(lesson.mi_svm.function(bags, y, new_bags)[1] == musk.y[test])
    right["the library's"] += np.sum(mc.MISVM(init="mean", threshold=0).fit(bags, y).predict(new_bags) == musk.y[test])
print("MI-SVM in ten folds:", ", ".join(f"{name} {n / 92:.1%}" for name, n in right.items()))

print(f"\n{'Published':21} Musk1  Musk2  Protocol")
for method, first, second, protocol, _ in PUBLISHED_MUSK:
    print(f"{method:21} {first:5}  {second:5}  {protocol}")

# %% [markdown]
# ## 10. Choosing a method (minutes 67–70)
#
# Group the folds first, and always run pooling. Then go by what you know of your bags:
#
# | If | Try | Because we saw that |
# |:--|:--|:--|
# | Most of a bag speaks for its label | pooling, the set kernel | nothing beat pooling on Musk |
# | The features are separate measurements, or counts matter | the forest | it needs no scaling, and can ask "any", "all" or "how many" |
# | Witnesses are rare | MI-SVM, MILD | they led the averages by a wide margin, at 3 in 32 |
# | You need to point at the witness | MILD | its prototypes and witnesses can be checked by eye |
# | Many features are irrelevant | Diverse Density, or select first | one such feature ruined MILD in lesson 07 |
# | You have thousands of large bags | attention | its cost does not grow with their square: lesson 11 |
#
# These are places to start, from a few data sets. Only a fair comparison on your own bags can choose.
#
# ## Recap
#
# - Pooling is the baseline to beat. It ties with MILD on Musk, where most instances resemble their bag's class.
# - With $w$ witnesses among $m$ instances, a mean's signal over its noise goes as $w/\sqrt{m}$. When witnesses are rare, look for them.
# - The set kernel compares instances before it averages, so it tells apart bags that pooling cannot.
# - MI-SVM takes turns to guess the witnesses and to fit them. A bad first guess can last.
# - The forest asks what share of a bag is low in one feature. It cannot join two features of one instance.
# - Bags that share a source belong in one fold. Otherwise a score can be high with nothing learnt.
#
# ## Questions to discuss
#
# Decide on your own answer before you open ours.
#
# **1.** Max pooling seems made for "at least one". When would it find a rare witness, and why not here?
#
# <details><summary>Answer</summary>
#
# When one feature is higher in a witness than in any other instance. No pixel is dark only in a 3, so
# the maximum over 32 digits is nearly the same blot for every bag.
#
# </details><br>
#
# **2.** What does the set kernel become when $\gamma$ is huge? And what does it heed when $\gamma$ is tiny?
#
# <details><summary>Answer</summary>
#
# With a huge $\gamma$, only identical instances count, so different bags all have a likeness of 0. With
# a tiny one, the bump is nearly $1 - \gamma \lVert a - b \rVert^2$, and $K$ depends only on the distance
# between the two means. It is mean pooling again.
#
# </details><br>
#
# **3.** You have no way to make a better first guess. How else might you help MI-SVM?
#
# <details><summary>Answer</summary>
#
# Start several times, from a random instance of each positive bag. Keep the run whose SVM has the lowest
# training loss.
#
# </details><br>
#
# **4.** You keep patients whole, but all the ill ones came from one hospital. Is the score safe?
#
# <details><summary>Answer</summary>
#
# No. The model can learn the hospital's scanner. No choice of folds can repair that: you need ill and
# well patients from each hospital.
#
# </details>
#
# ## Stretch task
#
# Test the formula of section 3. With `lesson.witness_bags(n_witnesses, size, seed)`, measure pooling's
# accuracy for sizes of 16, 64 and 256, and plot it against $w/\sqrt{m}$. Do the three curves fall on
# one? Then try the idea of question 3, and see how much of the gap to "told the witnesses" it closes.
#
# ## References
#
# - Andrews, Tsochantaridis and Hofmann (2002). Support vector machines for multiple-instance learning.
# - Gärtner, Flach, Kowalczyk and Smola (2002). Multi-instance kernels. ICML.
# - Komárek and Somol (2018). Multiple instance learning with bag-level randomized trees. ECML PKDD.
# - Chen, Bi and Wang (2006). MILES: multiple-instance learning via embedded instance selection.
# - Carbonneau, Cheplygina, Granger and Gagnon (2018). Multiple instance learning: a survey of problem
#   characteristics and applications. *Pattern Recognition* 77, 329–353. The witness rate, on many methods.
# - The last field of each line of `PUBLISHED_MUSK` names the source of its figures.

# %%
lesson.score(version=2)

# %% [markdown]
# **Next:** [11 · Pictures and attention](11_pictures_and_attention.ipynb)
