# %% [markdown] tags=["slide"]
# # 06 · MILD: which instance made the bag positive?
#
# Here are eight bags of six points. There is one small spot, in the same place in every square, and a
# bag is positive if it has a point there. Where is the spot?

# %% tags=["slide"]
import numpy as np

import milcourse as mc
from milcourse.lessons import mild as lesson

lesson.puzzle_figure()

# %% [markdown] tags=["slide"]
# Notice how you searched. You probably took a point of one positive bag, and asked two things. Does
# every other positive bag have a point near here? And does every negative bag stay away? Only the
# point near (0.3, 0.7) passes both tests.
#
# The methods of lesson 04 never ask. They classify a bag without saying which of its instances are
# the true positives, and they drown as the decoys multiply. **MILD**, *multiple-instance learning via
# disambiguation* (Li and Yeung, 2010), turns your search into an algorithm. Once it has picked out
# the true positives, what is left is ordinary supervised learning.
#
# **By the end of this lesson** you will be able to
#
# - prove that a true positive instance sorts the bags by their distance from it;
# - score any instance by how well it does that, in one pass over the sorted distances;
# - find the digit that makes a bag positive, and classify molecules from what you find.
#
# It assumes the Bayes rule from lesson 01, and $d(t, B)$ from lesson 03. The core takes 70 minutes.
#
# ## 1. A model of a positive bag (minutes 0–12)
#
# True positives need not sit at one point. No two handwritten zeros are the same: they come from a
# distribution. But suppose that someone hands us one true positive, $t$. An instance very like $t$ is
# probably positive too, and the chance fades with distance. MILD gives that a shape:
#
# $$\Pr(x \text{ is positive} \mid t) = \exp\!\left(-\frac{\lVert t - x \rVert^2}{\sigma_t^2}\right)$$
#
# The width $\sigma_t$ says how far the influence of $t$ reaches, and each $t$ has its own. You may
# know this bump from kernel density estimation. Here it is a probability and not a density: its peak
# is 1, whatever its area.

# %% tags=["slide"]
lesson.bump_figure()

# %% [markdown] tags=["slide"]
# The bag in the picture has three instances, with probabilities 0.11, 0.78 and 0.02. What is the
# probability for the bag? One positive instance is enough, so we listen to the best suspect, and say
# 0.78. This is the **most-likely-cause** estimator. The likeliest instance is the nearest one, so
#
# $$\Pr(B \text{ is positive} \mid t) = \max_{x \in B}\ \exp\!\left(-\frac{\lVert t - x \rVert^2}{\sigma_t^2}\right)
#   = \exp\!\left(-\frac{d(t, B)^2}{\sigma_t^2}\right)$$
#
# A whole bag, of any size, has shrunk to one number: $d(t, B)$. Only the nearest instance counts.
# If that is a decoy which happens to lie near $t$, it speaks for the bag, but the other decoys have
# no say.
#
# ### Exercise 1: the probability of a bag

# %%
def bag_probability(t, B, sigma):
    """The probability that bag B (2-D) is positive, given t (1-D) and a width sigma above 0."""
    ### BEGIN SOLUTION
    nearest_square = ((B - t) ** 2).sum(axis=1).min()
    return np.exp(-nearest_square / sigma**2)
    ### END SOLUTION


lesson.bag_probability.check(bag_probability)

# %% [markdown] tags=["slide"]
# ## 2. From a probability to a threshold (minutes 12–20)
#
# The Bayes rule predicts whichever class is likelier. Under this model it takes a very simple form.
#
# > **Theorem 1.** Given a true positive $t$, the Bayes rule is: *call $B$ positive if
# > $d(t, B) \le \theta_t$*, where $\theta_t = \sigma_t \sqrt{\ln 2}$.
#
# **Proof.** There are two classes, so "positive" is at least as likely as "negative" exactly when its
# probability is at least one half. Take logarithms, which keeps the order, and multiply by
# $-\sigma_t^2$, which reverses it:
#
# $$\exp\!\left(-\frac{d(t, B)^2}{\sigma_t^2}\right) \ge \frac12
#   \iff -\frac{d(t, B)^2}{\sigma_t^2} \ge -\ln 2
#   \iff d(t, B)^2 \le \sigma_t^2 \ln 2$$
#
# Distances are never negative, so we may take the root of both sides. ∎
#
# In the picture above, $\sigma_t = 2$, and the shaded band ends at $\theta_t = 1.67$, where the bump
# is at half its height. The rule is the circle that you drew in lesson 00: a bag is positive if it has
# an instance inside.
#
# The theorem says what marks out a true positive: **the positive bags tend to be nearer to it than
# the negative bags are.** A decoy has no such power. Ordinary instances like it turn up in bags of
# both classes, so its distances are all mixed up. Here are both cases, on 40 toy bags of ten
# points.

# %% tags=["slide"]
lesson.separation_figure()

# %% [markdown] tags=["slide"]
# ## 3. Empirical precision (minutes 20–33)
#
# Nobody will hand us a true positive, so we turn the argument round. Take any instance $t$ of a
# positive bag as a **candidate**. Pretend that it is a true positive, and see how well its rule
# does on the training bags. With $n$ bags, of which $n^+$ are positive and $n^-$ negative, the
# rule's **empirical precision** is
#
# $$P(t, \theta) = \frac{\text{positive bags within } \theta \; + \; \text{negative bags beyond } \theta}{n}$$
#
# A bag at exactly $\theta$ counts as within. The name is the paper's. It is simply the rule's
# accuracy, and not precision in its usual sense, which is the share of the positive calls that are
# right.
#
# A candidate is at distance 0 from its own bag, but the formula works for any point $t$. For example,
# let three positive bags lie at distances 1, 2 and 5 from $t$, and three negative bags at 4, 6 and 8.
# With $\theta = 3$, two positive bags are within and three negative bags are beyond, so the precision
# is 5/6.
#
# ### Exercise 2: empirical precision

# %%
def precision(distances, y, theta):
    """The share of the bags that "positive if distance <= theta" gets right. y holds 1s and 0s."""
    ### BEGIN SOLUTION
    return np.mean((distances <= theta) == y)
    ### END SOLUTION


lesson.precision.check(precision)

# %% [markdown]
# The widget lays 16 bags of five points on top of each other. A thin line runs from $t$ to the
# nearest instance of each bag. On the right are the lengths of those lines, and the precision at
# every threshold.
#
# ### Challenge 1: a perfect rule

# %% tags=["slide"]
from milcourse.lessons import mild as lesson

lesson.perfect.widget(precision=lesson.precision.function)

# %%
### BEGIN SOLUTION
lesson.perfect.check(t=(0.33, 0.62), theta=0.07)
### END SOLUTION

# %% [markdown] tags=["slide"]
# We do not know a candidate's threshold, so we give it the best one that it could have:
#
# $$P^\ast(t) = \max_{\theta \ge 0} P(t, \theta)$$
#
# **MILD takes a larger $P^\ast(t)$ as stronger evidence that $t$ is a true positive.** The best
# threshold also gives the candidate its own width, $\sigma_t = \theta_t / \sqrt{\ln 2}$. It is like
# fitting by *maximum likelihood*, which picks the setting under which the labels that we saw are
# most probable. Here we pick the one that gets most of them right. The best $\theta_t$ can be 0, so
# a program should work with thresholds, and never divide by $\sigma_t$.
#
# ## 4. The sweep (minutes 33–44)
#
# There are infinitely many thresholds. Which must we try? Let $\theta$ grow from 0 in our example.

# %% tags=["slide"]
distances, y = np.array([1, 2, 5, 4, 6, 8]), np.array([1, 1, 1, 0, 0, 0])
lesson.staircase_figure(distances, y)

# %% [markdown]
# The precision is a staircase. It steps up by $1/n$ when $\theta$ reaches a positive bag, steps down
# by $1/n$ at a negative bag, and is flat in between. A summit can only begin at a step up, or at the
# very start.
#
# > **Theorem 2.** If $t$ lies in a positive bag, then $P^\ast(t)$ is reached when $\theta$ is the
# > distance from $t$ to one of the positive bags.
#
# **Proof.** The precision takes only finitely many values, so there is a best threshold $\theta$.
# At least one positive bag lies within it, because the bag that holds $t$ is at distance 0. Let
# $\theta'$ be the distance to the farthest such bag, and shrink the threshold from $\theta$ to
# $\theta'$. No positive bag drops out, by our choice of $\theta'$. Some negative bags may drop out,
# and each of those goes from wrong to right. So the precision at $\theta'$ is at least that at
# $\theta$, and $\theta'$ is a best threshold too. ∎
#
# The condition matters. The proof needs some positive bag within the best threshold, and for a point
# $t$ outside the positive bags there may be none. Let the bags lie at distances 1, 2 and 3, and let
# only the farthest be positive. Then $\theta = 3$ gets one bag of three right, while $\theta = 0$ gets
# two. The repair is cheap. If no positive bag is within $\theta$, shrinking it to 0 loses nothing. So
# **try 0 and the distances to the positive bags**, and you have $P^\ast(t)$ for any $t$ at all.
#
# ### Exercise 3: the best threshold
#
# `P` is your `precision`, or the library's until yours passes.

# %%
P = lesson.precision.function


def sweep(distances, y):
    """The pair (best precision, its threshold). If several thresholds tie, the smallest."""
    ### BEGIN SOLUTION
    thresholds = sorted([0, *distances[y == 1]])
    precisions = [P(distances, y, theta) for theta in thresholds]
    first_best = np.argmax(precisions)
    return precisions[first_best], thresholds[first_best]
    ### END SOLUTION


lesson.sweep.check(sweep)

# %% [markdown]
# That looks at all $n$ bags for each of $n^+$ thresholds, and we have thousands of candidates to
# score. The staircase shows a better way. Sort the bags by distance, once. Before the first step,
# every bag is called negative, so $n^-$ are right. Then keep a running total:
#
# | Bags, nearest first | start | + at 1 | + at 2 | − at 4 | + at 5 | − at 6 | − at 8 |
# |:--|:-:|:-:|:-:|:-:|:-:|:-:|:-:|
# | step | | +1 | +1 | −1 | +1 | −1 | −1 |
# | bags right | 3 | 4 | **5** | 4 | **5** | 4 | 3 |
#
# Now the cost is that of sorting, about $n \log n$.
#
# ### Exercise 4: the staircase in one pass (optional, 8 minutes)
#
# Do it without calling `P`. In this exercise no two distances are equal.

# %%
def sorted_sweep(distances, y):
    """n precisions: with theta at the nearest bag, at the second nearest, and so on."""
    ### BEGIN SOLUTION
    steps = 2 * y[np.argsort(distances)] - 1
    return (np.sum(y == 0) + np.cumsum(steps)) / len(y)
    ### END SOLUTION


lesson.sorted_sweep.check(sorted_sweep)

# %% [markdown]
# The library's `threshold_sweep` does this for many candidates at once. It also takes care of ties:
# bags at the same distance cross the threshold together, so it does not stop between them.
#
# Notice that $P^\ast$ is a *sum* over the bags. One wrong label can change it by $1/n$ at most. Lesson
# 07 tests whether that makes MILD robust.
#
# ## 5. Prototypes (minutes 44–53)
#
# Every positive bag holds at least one true positive. So from each, take the instance with the highest
# $P^\ast$, and call it the bag's **prototype**. That is the disambiguation.
#
# The model, the score and both theorems are Li and Yeung's. From here on, the details are this
# course's reconstruction of their method, and the results are ours, not the paper's.
#
# ### Exercise 5: prototypes
#
# `mc.instance_bag_distances(bag, bags)` gives one row for each instance of `bag`, holding its
# distances to all the bags.

# %%
best = lesson.sweep.function


def prototypes(bags, y):
    """For each positive bag in order, the row number of its highest P*. The first, in a tie."""
    ### BEGIN SOLUTION
    rows = []
    for at in np.flatnonzero(y):
        distances = mc.instance_bag_distances(bags[at], bags)
        rows.append(np.argmax([best(row, y)[0] for row in distances]))
    return rows
    ### END SOLUTION


lesson.prototypes.check(prototypes)

# %% [markdown]
# Now for the digits that defeated us in lesson 03. Here are 100 bags of five images. The function is
# told only which *bags* are positive. It is never shown a labelled digit, or told what to look for.

# %% tags=["slide"]
digits = mc.datasets.make_digit_bags(100, 5, random_state=0)
rows = lesson.prototypes.function(digits.bags, digits.y)
is_zero = np.array(digits.instance_labels)[digits.y == 1, rows]
print(f"{is_zero.sum()} of the {len(rows)} prototypes are zeros.")
lesson.digits_figure(digits, rows)

# %% [markdown]
# It has found all 50 zeros, and it can show you them. The votes of lesson 04 only label the bag.
#
# ## 6. Put it together (minutes 53–70)
#
# Describe each bag by its distances to the prototypes. A bag of any size then becomes one row of
# $n^+$ numbers, which are small for a positive bag and large for a negative one. Any ordinary
# classifier can learn from such rows. We use a **support vector machine** (SVM).
#
# If SVMs are new to you, three pictures are enough.

# %%
lesson.svm_primer_figure()

# %% [markdown]
# Many lines separate the two classes on the left. An SVM takes the one with the widest empty
# **margin**. Only the ringed points touch the margin and hold it in place: they are the **support
# vectors**. A point's *score* says which side it is on, and how far.
#
# A setting named `C` (no relation to the citer rank) is the price of a training point that strays
# into the margin. In the middle the price is low, so the margin is wide and lets some in. On the
# right, a **kernel** lets the boundary curve. MILD's SVM has one.
#
# Here are the toy bags, by their distances to just two of the prototypes, with a straight boundary.

# %% tags=["slide"]
lesson.svm_figure()

# %% [markdown]
# ### Exercise 6: the whole of MILD
#
# Join the steps: prototypes, distances, SVM, prediction. `choose` is your `prototypes`, which runs
# on your `sweep`, which runs on your `precision`. An SVM has `fit(rows, y)` and `predict(rows)`.

# %%
from sklearn.svm import SVC

choose = lesson.prototypes.function


def new_svm():
    return SVC(C=10)


def bag_mild(bags, y, new_bags):
    """The pair (a 2-D array of the prototypes themselves, a 1 or 0 for each new bag)."""
    ### BEGIN SOLUTION
    positives = [bags[at] for at in np.flatnonzero(y)]
    chosen = np.array([bag[row] for bag, row in zip(positives, choose(bags, y), strict=True)])
    svm = new_svm().fit(mc.instance_bag_distances(chosen, bags).T, y)
    return chosen, svm.predict(mc.instance_bag_distances(chosen, new_bags).T)
    ### END SOLUTION


lesson.bag_mild.check(bag_mild)

# %% [markdown]
# In these bags, another digit is the true positive, and we are not saying which. Let your MILD find
# out from 100 bags, and then label 100 new ones.

# %% tags=["slide"]
secret = lesson.mystery_bags()
found, called = lesson.bag_mild.function(secret.bags[:100], secret.y[:100], secret.bags[100:])
library = mc.MILD(level="bag", threshold=0).fit(secret.bags[:100], secret.y[:100])
print(f"{np.mean(called == secret.y[100:]):.0%} of the new bags right")
print(f"the library: {library.score(secret.bags[100:], secret.y[100:]):.0%}")
lesson.prototypes_figure(found)

# %% [markdown]
# `mc.MILD(level="bag")` does all of this: candidates, sweep, prototypes, distances and SVM. It calls a bag
# positive when the SVM's score is above a *threshold*. Yours uses 0. Left to itself, the library learns the
# threshold from the training bags, which helps when one class is rare (lesson 09). We test it
# in ten folds, shuffled five times. The pipeline refits the scaling in each fold, and the prototypes
# are chosen from the training bags alone. The digits' pixels already share one scale.

# %%
from sklearn.model_selection import RepeatedStratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline

musk = mc.datasets.load_musk1()
folds = RepeatedStratifiedKFold(n_splits=10, n_repeats=5, random_state=0)
for name, data, scaler in [("digits", digits, "passthrough"), ("Musk1", musk, mc.BagScaler())]:
    print(f"{name}: always guessing the larger class {max(data.y.mean(), 1 - data.y.mean()):.0%}")
    for model in [mc.CitationKNN(), mc.MILD(level="bag")]:
        scores = cross_val_score(make_pipeline(scaler, model), data.bags, data.y, cv=folds)
        print(f"   {type(model).__name__:12} {scores.mean():.0%}")

# %% [markdown]
# On the digits MILD is all but perfect, where Citation-KNN gets 68%. On Musk1 it gets 85%, a little
# behind Citation-KNN's 90%. (The defaults of both were chosen with Musk in view. Lesson 07 compares
# them with more care, and meets a stronger form of MILD.) To see what is different about Musk, compare
# the prototypes with the instances of negative bags, which are certainly not true positives.

# %% tags=["slide"]
lesson.musk_figure(mc.BagScaler().fit_transform(musk.bags), musk.y)

# %% [markdown]
# Real data is less tidy than the model. The best prototype has a $P^\ast$ of only 0.79, and 43 of the
# 47 prototypes score below the best *negative* instance. No single shape sorts the molecules. The
# classifier works because it combines 47 weak landmarks, so you should not present one of them to a
# chemist as "the shape that smells".
#
# ## 7. When disambiguation fails (optional, 15 minutes)
#
# $P^\ast(t)$ is defined at every point, so in two dimensions we can map it. Each bag has ten points,
# and each positive bag has one of them in the disc.

# %% tags=["slide"]
from milcourse.lessons import mild as lesson

lesson.PrecisionMap()

# %% [markdown]
# There are two ways to fail. With few bags, a decoy may separate them well by pure chance. And with
# a wide concept, one true positive is a poor guide to the others, so that the bump describes it
# badly. The digits show the second failure too. Each bar below is the mean over five sets of bags.

# %% tags=["slide"]
def share_of_true_prototypes(digit, seed):
    data = mc.datasets.make_digit_bags(100, 5, digit=digit, random_state=seed)
    model = mc.MILD(level="bag").fit(data.bags, data.y)
    return np.array(data.instance_labels)[model.prototype_bags_, model.prototype_rows_].mean()


lesson.digit_shares_figure(
    [np.mean([share_of_true_prototypes(digit, seed) for seed in range(5)]) for digit in range(10)]
)

# %% [markdown]
# Zeros are all much alike, and like nothing else. People write 1, 8 and 9 in several styles, some of
# them nearer to other digits than to each other, and MILD picks the wrong image in about one bag in
# eight.
#
# ### Challenge 2: find the loophole
#
# Last, see for yourself why Theorem 2 needs its condition. This time only $t$ counts.

# %% tags=["slide"]
from milcourse.lessons import mild as lesson

lesson.loophole.widget(precision=lesson.precision.function)

# %%
### BEGIN SOLUTION
lesson.loophole.check(t=(0.55, 0.5))
### END SOLUTION

# %% [markdown] tags=["slide"]
# ## Recap
#
# - Given a true positive $t$, a bag is positive with probability $\exp(-d(t, B)^2 / \sigma_t^2)$.
# - So the Bayes rule is a threshold on $d(t, B)$. That is Theorem 1.
# - $P^\ast(t)$ is the best training accuracy of such a rule. True positives tend to score higher than decoys.
# - Only 0 and the distances to the positive bags need be tried. That is Theorem 2, and one sort does it.
# - The best candidate of each positive bag is its prototype. Distances to the prototypes turn bags
#   into ordinary rows.
# - It fails when the bags are few, or the true positives are spread wide.
#
# ## Questions to discuss
#
# Decide on your own answer before you open ours.
#
# **1.** Theorem 1 would still give a threshold if the bump had another shape. What is the one
# property of the shape that the proof needs? Would the prototypes change?
#
# <details><summary>Answer</summary>
#
# Only that it falls as the distance grows. The prototypes would not change: $P^\ast$ never uses the
# shape.
#
# </details><br>
#
# **2.** Suppose that 95% of the bags are negative. What does a useless candidate score? What might
# you use in place of accuracy?
#
# <details><summary>Answer</summary>
#
# Just over 0.95, by calling every bag but its own negative, which leaves little room to stand out.
# Use balanced accuracy.
#
# </details><br>
#
# **3.** The true positives form two clusters, far apart, each serving half of the positive bags.
# With equal classes, what $P^\ast$ do you expect of a true positive? Does MILD still work?
#
# <details><summary>Answer</summary>
#
# About 0.75: all negative bags and half of the positive ones. That still beats the decoys, given
# enough bags, and each cluster gets prototypes.
#
# </details><br>
#
# **4.** Why would it be cheating to choose the prototypes from all the bags, and cross-validate
# only the SVM?
#
# <details><summary>Answer</summary>
#
# The test bags' labels would have chosen the features, and each positive test bag would be at
# distance 0 from its own prototype.
#
# </details>
#
# ## Stretch task
#
# Make `sorted_sweep` right when distances tie, and add the step at $\theta = 0$. Test it against
# `mc.threshold_sweep` on the matrix `mc.instance_bag_distances(np.vstack(musk.bags), musk.bags)`,
# rounded so that it has many ties. Then time your two sweeps and the library's, as the number of bags
# grows.
#
# ## References
#
# - Li and Yeung (2010). MILD: multiple-instance learning via disambiguation. *IEEE Transactions on
#   Knowledge and Data Engineering* 22(1), 76–89. The model, the score and both theorems.
# - Maron and Lozano-Pérez (1998). A framework for multiple-instance learning. *Advances in Neural
#   Information Processing Systems* 10. An earlier search for one concept point, which you will meet
#   in lesson 07.

# %%
lesson.score(version=2)

# %% [markdown]
# **Next:** [07 · MILD in practice](07_mild_in_practice.ipynb)
