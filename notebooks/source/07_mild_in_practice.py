# %% [markdown]
# # 07 · MILD in practice
#
# Two theories claim to know what makes a molecule smell of musk. We try both on ten molecules. Each
# bar is the probability that a theory gave to the label in the laboratory's records. Above the dashed
# line, the theory was right. Which one do you believe?

# %%
import numpy as np

import milcourse as mc
from milcourse.lessons import practice as lesson

lesson.puzzle_figure()

# %% [markdown]
# **Add up** the successes, and A wins by nine to six. **Multiply** the probabilities, which gives
# each theory's *likelihood*, the chance that it gave to all the records together, and B wins by
# 0.0012 to 0.0006. If the records are beyond doubt, the product has a point: A said that molecule 6
# was all but impossible. But if someone copied that label wrongly, one slip of the pen has vetoed
# the better theory.
#
# MILD's score is a sum. That of its older rival, Diverse Density, is a product. So MILD should be the
# better at surviving wrong labels. We will finish building MILD, and then put that claim to the test.
#
# **By the end of this lesson** you will be able to
#
# - turn bags into rows for an ordinary classifier, in two ways;
# - compute the diverse density, and say how many wrong labels it takes to fool each method;
# - compare classifiers fairly, and tell a real difference from luck.
#
# It assumes $P^\ast$, prototypes and SVMs from lesson 06, and nested cross-validation from lesson 04.
# The core takes 70 minutes.
#
# ## 1. Two ways to make rows (minutes 0–25)
#
# Li and Yeung follow disambiguation with an SVM, at the level of bags or of instances. The two levels
# are theirs. The details here are this course's reconstruction, and every result is ours.
#
# You met the **bag level** in lesson 06. A bag becomes its distances to the prototypes
# $t_0, t_1, \ldots$, and keeps its label:
#
# $$B \;\mapsto\; \big(d(t_0, B),\ d(t_1, B),\ \ldots\big)$$

# %%
lesson.bag_level_figure()

# %% [markdown]
# These four bags have their prototypes at 5 and 6. The nearest instance of $B_2^-$ to both is the one
# at 8, so that bag becomes the row (3, 2). On the line the bags were tangled. As rows, they are easy
# to separate.
#
# ### Exercise 1: the bag-level features

# %%
def bag_features(bags, prototypes):
    """d(t, B) in a table, with a row for each bag B and a column for each row t of prototypes."""
    ### BEGIN SOLUTION
    return np.array([[np.linalg.norm(B - t, axis=1).min() for t in prototypes] for B in bags])
    ### END SOLUTION


lesson.bag_features.check(bag_features)

# %% [markdown]
# The **instance level** turns the table round. An instance becomes its distances to all the training
# bags:
#
# $$x \;\mapsto\; \big(d(x, B_0),\ d(x, B_1),\ \ldots\big)$$
#
# Now we need labels for instances. Every instance of a negative bag is certainly negative. The
# prototypes are our positives. The other instances of positive bags might be either, so we leave
# them out.

# %%
lesson.instance_level_figure()

# %% [markdown]
# The two positive rows show the pattern of Theorem 1: near the positive bags, and far from the
# negative ones. The SVM learns to recognise it. To classify a new bag, we score each of its instances,
# and give the bag the highest score. The instance that earns it is the bag's **witness**.
#
# ### Exercise 2: the instance-level training set
#
# `mc.instance_bag_distances(instances, bags)` gives a row for each instance and a column for each
# bag.

# %%
def instance_examples(bags, y, prototypes):
    """The pair (X, labels): a row of X and a 1 or 0 for each example, in any order."""
    ### BEGIN SOLUTION
    negatives = np.vstack([B for B, label in zip(bags, y, strict=True) if label == 0])
    X = mc.instance_bag_distances(np.vstack([prototypes, negatives]), bags)
    return X, np.repeat([1, 0], [len(prototypes), len(negatives)])
    ### END SOLUTION


lesson.instance_examples.check(instance_examples)

# %% [markdown]
# ### Exercise 3: put it together
#
# Finish MILD at instance level. An SVM's `decision_function(rows)` gives each row a score, which is
# above 0 on the positive side. `examples` is your `instance_examples`.

# %%
from sklearn.svm import SVC

examples = lesson.instance_examples.function


def new_svm():
    return SVC(C=100)


def instance_mild(bags, y, prototypes, new_bags):
    """Two lists: a 1 or 0 for each new bag, and the row number of each new bag's witness.

    No two scores will tie.
    """
    ### BEGIN SOLUTION
    svm = new_svm().fit(*examples(bags, y, prototypes))
    scores = [svm.decision_function(mc.instance_bag_distances(B, bags)) for B in new_bags]
    return [int(own.max() > 0) for own in scores], [own.argmax() for own in scores]
    ### END SOLUTION


lesson.instance_mild.check(instance_mild)

# %% [markdown]
# Try it on the digit 8, which lesson 06 found hard, and then on Musk1. Each time we train on half
# of the bags and test on the rest. The library finds the prototypes, as you did in lesson 06. With
# `threshold=0` it calls a bag positive just as you do, and as the paper does.

# %%
def both_levels(data):
    """Your labels and witnesses for the odd-numbered bags, and the accuracy of each level."""
    bags = mc.BagScaler().fit(data.bags[::2]).transform(data.bags)
    train, y, test, truth = bags[::2], data.y[::2], bags[1::2], data.y[1::2]
    by_bag, by_instance = (mc.MILD(level, threshold=0).fit(train, y) for level in ["bag", "instance"])
    called, rows = lesson.instance_mild.function(train, y, by_bag.prototypes_, test)
    return called, rows, [np.mean(called == truth), by_instance.score(test, truth), by_bag.score(test, truth)]


eights = [mc.datasets.make_digit_bags(200, 5, digit=8, random_state=seed) for seed in range(5)]
tested = {f"eights, set {seed}": both_levels(data) for seed, data in enumerate(eights)}
tested["Musk1"] = both_levels(mc.datasets.load_musk1())
print(f"{'':14} yours  library  bag level")
for name, (_, _, accuracies) in tested.items():
    print(f"{name:14}", "{:5.0%} {:8.0%} {:10.0%}".format(*accuracies))
digits = eights[0]
lesson.witnesses_figure(digits.bags[1::2], digits.y[1::2], *map(np.array, tested["eights, set 0"][:2]))

# %% [markdown]
# Your MILD matches the library's on every set. The frames are its witnesses, in the bags that it
# calls positive, so it gives a reason that you can check by eye.
#
# On the eights it gets from 84% to 90%, and the bag level from 70% to 86%. It is ahead on three of
# the five sets, and level or a little behind on two. It learns from many more examples, and most of
# them are negatives whose labels are certain. But see how far one set is from the next. Any one of
# these lines, alone, could mislead you.
#
# ## 2. Diverse Density (minutes 25–36)
#
# Maron and Lozano-Pérez (1998) look for one point $t$ that is near *every* positive bag, and far from
# all the negative ones. They use the same bump as MILD. An instance $x$ is positive with probability
#
# $$p(x) = \exp\big(-\lVert x - t \rVert^2 / \sigma^2\big)$$
#
# But they let every instance speak. A bag is negative only if all of its instances are, and they are
# taken to be independent. This is called **noisy-or**. Two instances with $p = 0.5$ make a bag
# positive with probability 0.75, where MILD's most likely cause says 0.5. The **diverse density** of
# $t$ is the probability of all the labels together:
#
# $$\mathrm{DD}(t) = \prod_{B^+} \Big(1 - \prod_{x \in B^+} \big(1 - p(x)\big)\Big)
#   \;\times\; \prod_{B^-} \prod_{x \in B^-} \big(1 - p(x)\big)$$
#
# Here are its four factors for our four bags, with $\sigma = 1$.

# %%
lesson.density_figure()

# %% [markdown]
# A positive bag allows $t$ only near its own instances, and a negative bag forbids $t$ near its own.
# Each has a veto. What survives is a peak at 5.5, where no instance lies.
#
# ### Exercise 4: the log of the diverse density
#
# A computer's numbers stop at about $10^{-308}$, so a product of many small ones soon rounds to 0.
# This is **underflow**. We add their logarithms instead, which peak in the same place.

# %%
def log_density(t, bags, y, sigma):
    """The natural log of DD(t), for a 1-D array t, a list of 2-D bags and their 1s and 0s.

    No bag's probability will be near enough to 0 or 1 for rounding to matter.
    """
    ### BEGIN SOLUTION
    total = 0
    for B, label in zip(bags, y, strict=True):
        p = np.exp(-((B - t) ** 2).sum(axis=1) / sigma**2)
        negative = np.prod(1 - p)
        total += np.log(1 - negative if label else negative)
    return total
    ### END SOLUTION


lesson.log_density.check(log_density)

# %% [markdown]
# <details><summary><b>Underflow is not quite beaten yet</b></summary>
#
# The logarithms save the product over the bags, but one bag's factor can still round to 0. A number
# keeps only about 16 digits. So once $p$ is below $10^{-16}$, about six widths from $t$, the
# computer's $1 - p$ is exactly 1. A positive bag then gets $1 - 1 = 0$, and a logarithm of
# $-\infty$.
#
# The cure is never to form $1 - p$. `np.log1p(-p)` gives its logarithm directly, and the sum $s$ of
# those is the log of the chance that the bag is negative. Then `-np.expm1(s)` gives $1 - e^s$ in
# full. That lasts to about 27 widths, where $p$ itself underflows. Beyond that the library works
# with $\log p$, which is just minus the squared distance over $\sigma^2$. The next widget tells you
# when your function has run out of digits.
#
# </details><br>
#
# The classifier `mc.DiverseDensity` climbs this landscape from ten random instances of positive bags.
# As it climbs, it also learns a separate width for each feature. It then calls a bag positive if the
# bag comes near enough to the highest peak. The objective is the paper's, and the search is ours.
#
# ## 3. A sum against a product (minutes 36–47)
#
# But log DD is a sum too, so where is the difference? It is in the size of the terms. In $P^\ast$, a
# bag is right or wrong, and is worth one bag either way. In log DD, a positive bag at a distance $d$
# from $t$ costs about $d^2/\sigma^2$. At five widths that is 25, and at ten it is 100. **One bag's say
# has no limit.**
#
# <details><summary><b>Why a distant bag costs d²/σ²</b></summary>
#
# Far from $t$, every $p(x)$ of the bag is tiny. Multiply out $\prod (1 - p)$, and drop the products
# of two or more tiny numbers: what is left is $1 - \sum p$. So the bag's factor is about $\sum p$.
# The largest term is that of the nearest instance, $\exp(-d^2/\sigma^2)$. With $m$ instances, the
# sum is at most $m$ times that. So its logarithm is $-d^2/\sigma^2$, plus at most $\ln m$, which is
# small beside it.
#
# </details><br>
#
# Below are both landscapes for 20 bags, with $\sigma = 0.1$. We arranged these bags to make the effect
# easy to see. The true spot is in the middle of the ring. Drag the square *probe* on either map, and
# the lower panel shows how far each bag is from it. Click on a bag there to flip its label.
# In this section we count $P^\ast$ in bags, so a perfect rule scores 20.
#
# ### Challenge 1: fool the product

# %%
from milcourse.lessons import practice as lesson

lesson.fool_product.widget(log_density=lesson.log_density.function)

# %%
### BEGIN SOLUTION
lesson.fool_product.check(flipped=(6, 15))
### END SOLUTION

# %% [markdown]
# MILD comes with a guarantee. One flip changes the number of bags that any rule gets right by exactly
# one. So it changes $P^\ast$ at any point by at most one bag, and the gap between two points by at
# most two. **A peak that leads by $g$ bags stays ahead if fewer than $g/2$ labels are flipped.** Here
# the lead is five, so no two flips could have moved it. Three can, if none is wasted.
#
# ### Challenge 2: fool the sum (optional, 5 minutes)

# %%
from milcourse.lessons import practice as lesson

lesson.fool_sum.widget(log_density=lesson.log_density.function)

# %%
### BEGIN SOLUTION
lesson.fool_sum.check(flipped=(4, 9, 14))
### END SOLUTION

# %% [markdown]
# Did those flips move the peak of log DD too? They need not: each score has its own weak spots. The
# guarantee is about the worst that a *few* flips can do. With many flips at random, on these bags,
# $P^\ast$ gives way a little more often than log DD. But that is one small set, arranged by us. To
# learn what accidents do to whole classifiers, we need an experiment, and a way to tell its
# findings from luck.
#
# ## 4. A fair contest (minutes 47–61)
#
# A **protocol** is the set of rules by which accuracy is measured. `compare` holds every method to
# the same one. All get the same folds. Scaling and tuning see only the training bags of each fold. And
# a baseline, which always guesses the larger class, runs alongside.

# %%
from milcourse.experiments import compare, label_noise_study

musk1 = mc.datasets.load_musk1()
methods = {"MILD": mc.MILD("instance"), "Citation-KNN": mc.CitationKNN(), "Mean pooling": mc.PooledClassifier()}
duel = compare(musk1.bags, musk1.y, methods, n_splits=10, n_repeats=5, scoring="accuracy", progress=False)
print(duel)
lesson.contest_figure({"Musk1": duel})

# %% [markdown]
# The number after ± is a **standard error**. It estimates how much the mean would vary if we could
# repeat the study with other molecules. For $J$ independent scores with variance $v$, it is
# $\sqrt{v/J}$. But our 50 folds are not independent: they reuse the same 92 molecules. That formula
# would let us shrink the error to nothing, just by shuffling more often. Nadeau and Bengio (2003) add
# a term that does not shrink. If each shuffle is split into $K$ folds,
#
# $$\text{standard error} = \sqrt{v \left(\frac1J + \frac1{K - 1}\right)}$$
#
# <details><summary><b>Where 1/(K − 1) comes from</b></summary>
#
# Suppose that any two of the $J$ scores have the same correlation $\rho$, because they share data,
# and that each has the variance $s^2$. Their mean then has the variance
# $s^2 \big(\rho + (1 - \rho)/J\big)$. What they share moves them all together, so we cannot see it
# in their spread: our $v$ estimates only $s^2 (1 - \rho)$. Put the two together, and the variance
# of the mean is
#
# $$v \left(\frac1J + \frac{\rho}{1 - \rho}\right)$$
#
# One data set cannot tell us $\rho$. Nadeau and Bengio take it to be the share of the data that is
# tested, which is about right if the classifier hardly depends on which bags it was trained on.
# With $K$ folds that is $1/K$, so $\rho/(1 - \rho) = 1/(K - 1)$. The correction is an
# approximation, not a theorem.
#
# </details><br>
#
# Some folds are hard for every method. To cancel that, subtract one method's score from the other's,
# fold by fold, and apply the formula to these **paired differences**. As a rule of thumb, a mean
# difference of less than two standard errors may well be luck.
#
# ### Exercise 5: a paired difference
#
# For $v$, divide by $J - 1$, as `var(ddof=1)` does.

# %%
def paired(first, second, n_splits):
    """The pair (mean, standard error) of first - second. Each has a score per fold.

    n_splits is K, the number of folds in one shuffle.
    """
    ### BEGIN SOLUTION
    gaps = first - second
    return gaps.mean(), np.sqrt(gaps.var(ddof=1) * (1 / len(gaps) + 1 / (n_splits - 1)))
    ### END SOLUTION


lesson.paired.check(paired)

# %%
by_fold = [duel.scores[name].to_numpy() for name in ["MILD", "Citation-KNN"]]
gap, error = lesson.paired.function(*by_fold, 10)
print(f"MILD leads by {gap:.3f} ± {error:.3f}.")
print("The library agrees:", duel.difference("MILD", "Citation-KNN"))
print("MILD minus mean pooling:", duel.difference("MILD", "Mean pooling"))

# %% [markdown]
# MILD is ahead by half a point, give or take four. These molecules cannot tell the two apart. Nor can
# they tell MILD from *mean pooling*, which only averages each bag's instances and fits an SVM. Lesson 10
# asks why so simple a method does so well, and holds the contest of all the methods.
#
# One warning: the library's default settings, such as the SVM's `C`, were chosen with Musk in view,
# and that flatters them. Lesson 09 tunes them inside the folds.

# %% [markdown]
# ## 5. Wrong labels (minutes 61–70)
#
# Back to the claim. We flip up to 30% of the *training* labels at random, and leave the test labels
# true. Toy bags are free, so for each trial we draw 40 new bags for training and 200 for testing.
# These trials are independent, and the plain standard error holds.
#
# A product of bumps pulls its peak towards the middle of the data. A concept that happens to lie there
# might flatter Diverse Density, so we try two places. Each of the next two cells takes about ten
# seconds.

# %% tags=["nbval-ignore-output"]
from milcourse.teaching import progress_bar

rivals = {
    "MILD, bag level": mc.MILD("bag", threshold=0),
    "MILD, instance level": mc.MILD("instance", threshold=0),
    "Diverse Density": mc.DiverseDensity(random_state=0),
}


def trial(seed, flipped=0, center=(0.7, 0.3), n_irrelevant=0):
    """Each rival's accuracy on one set of toy bags."""
    rng = np.random.RandomState(seed)
    data = mc.datasets.make_toy_bags(240, center=center, random_state=rng)
    labels = data.y[:40].copy()
    labels[rng.permutation(40)[: round(40 * flipped)]] ^= 1
    bags = np.dstack([data.bags, rng.uniform(size=(240, 10, n_irrelevant))])
    return {n: m.fit(bags[:40], labels).score(bags[40:], data.y[40:]) for n, m in rivals.items()}


levels, studies = (0, 0.1, 0.3), {}
for place, center in {"Toy, off centre": (0.7, 0.3), "Toy, at the centre": (0.5, 0.5)}.items():
    studies[place] = {
        level: [trial(seed, level, center) for seed in range(10)] for level in progress_bar(levels, place)
    }

# %% tags=["nbval-ignore-output"]
studies["Musk1"] = label_noise_study(
    musk1.bags, musk1.y, rivals, levels=levels, n_splits=5, n_repeats=1, scoring="accuracy"
)

# %%
lesson.noise_figure(studies)

# %% [markdown]
# The bands are one standard error wide on either side. On the toy bags the claim holds, modestly. MILD
# starts about three points ahead of Diverse Density, and with wrong labels it is mostly five to ten
# ahead. Moving the concept makes little difference here. On Musk1 there is no such pattern. The
# instance level shrugs off 10% of flips, but the bag level does no better than Diverse Density, and
# the bands are wide. `docs/results.md` repeats this study with many more trials.
#
# The plainest finding is that none of the three is safe. At 30%, every method is below 70%. What
# has become of MILD's guarantee? Look at its prototypes.

# %%
lesson.noisy_prototypes_figure()

# %% [markdown]
# The guarantee covered a few flips, and only the *peak* of $P^\ast$. Our classifier uses more than
# the peak. It takes a prototype from every bag that is called positive, even one that holds only
# decoys. At instance level, a bag that is wrongly called negative also plants a true positive among
# the negative examples. Then the SVM does its best to fit these errors. A guarantee for the score
# is no guarantee for the classifier.
#
# ## 6. Where MILD fails (optional, 4 minutes)
#
# Now keep the labels true, but give each instance some extra features that are pure noise. This takes
# about five seconds.

# %% tags=["nbval-ignore-output"]
blurred = {n: [trial(seed, n_irrelevant=n) for seed in range(5)] for n in progress_bar([0, 1, 2, 4])}

# %%
lesson.irrelevant_figure(blurred)

# %% [markdown]
# A single useless feature takes MILD from about 97% to 65%, and Diverse Density hardly notices. MILD's
# bump is round: it treats all features alike, so two true positives that differ in the useless one
# look far apart. Diverse Density learns a width for each feature, and stretches its bump along those
# that do not matter. If you suspect that many of your features are irrelevant, select some first,
# inside the folds.
#
# ## 7. Co-training (optional, 15 minutes)
#
# Often bags are plentiful, and labels are dear. The two levels of MILD are two **views** of the same
# bags, and a bag that puzzles one may be clear to the other. In **co-training**, they teach each
# other. Using the levels as views is Li and Yeung's idea. This procedure is our reconstruction:
#
# 1. Fit both views on the labelled bags, and score all the bags. Above 0 means positive.
# 2. The bag view labels two unlabelled bags: its highest-scoring as 1, and its lowest as 0.
# 3. The instance view does the same, among the bags that are still unlabelled.
# 4. Go back to step 1. After ten rounds, classify by the mean of the two views' scores.
#
# ### Exercise 6: one round of co-training
#
# Write steps 2 and 3. An unlabelled bag has NaN in `y`, which `np.isnan` finds. In this exercise no
# scores tie, and each view always has an unlabelled bag on either side of 0.

# %%
def cotraining_round(bag_scores, instance_scores, y):
    """A copy of y with four more labels. All three arrays have one entry for each bag."""
    ### BEGIN SOLUTION
    labels = y.copy()
    for scores in [bag_scores, instance_scores]:
        waiting = np.flatnonzero(np.isnan(labels))
        labels[waiting[scores[waiting].argmax()]] = 1
        labels[waiting[scores[waiting].argmin()]] = 0
    return labels
    ### END SOLUTION


lesson.cotraining_round.check(cotraining_round)

# %% [markdown]
# The widget starts with 60 training bags, of which ten have labels. Each point is a bag, placed by its
# two scores. Step through the rounds on the digits, where a 0 makes a bag positive, and then on Musk1.

# %%
from milcourse.lessons import practice as lesson

lesson.CoTrainingRounds()

# %% [markdown]
# One run is an anecdote. For a fair test, `n_labeled=10` hides all but ten training labels in each
# fold. The method to beat is the same pair of views with no rounds at all. This takes about five
# seconds.

# %% tags=["nbval-ignore-output"]
learners = {"ten labels alone": mc.MILDCoTraining(n_rounds=0), "co-training": mc.MILDCoTraining()}
few_labels = compare(musk1.bags, musk1.y, learners, n_labeled=10, n_repeats=3, scoring="accuracy")

# %%
print(few_labels)
print("Gain:", few_labels.difference("co-training", "ten labels alone"))

# %% [markdown]
# On Musk1, co-training gains one point, give or take seven: no gain that we can detect. The widget
# shows why. On the digits the views start out good, and all 40 of their guesses are right. On Musk1
# they start out poor, and 14 are wrong. Unlabelled bags help most when you are nearly right already.
#
# ## Recap
#
# - Distances turn bags into rows. At bag level they run from a bag to the prototypes. At instance
#   level they run from an instance to the training bags, and the best instance is a witness.
# - Diverse Density is a product, so one bag can veto a point. In $P^\ast$, one bag counts for one.
# - That gave MILD a modest edge under wrong labels on toy bags, and no clear one on Musk1. The score's guarantee does not cover the classifier.
# - MILD trusts its distance, and irrelevant features ruin it. Diverse Density learns a width for each.
# - Compare methods on the same folds, by paired differences. A hundred bags cannot settle a gap of a
#   few points, however often you shuffle them.
#
# ## Questions to discuss
#
# Decide on your own answer before you open ours.
#
# **1.** Suppose that Diverse Density believed each label only 95%, so that no factor could fall
# below 0.05. What is the most that one bag could then cost? Is it still a product with a veto?
#
# <details><summary>Answer</summary>
#
# The log of 0.95 / 0.05, about 2.9. It is still a product, but each bag's say is now limited, as in
# $P^\ast$.
#
# </details><br>
#
# **2.** We flipped labels of both classes alike. Which kind of error do you expect in a real
# laboratory, and which level of MILD would it hurt more?
#
# <details><summary>Answer</summary>
#
# Often a missed positive, since the test is not sensitive enough. That plants a true positive among
# the instance level's negative examples. A false positive gives both levels a false prototype.
#
# </details><br>
#
# **3.** A paper reports 91% on Musk1, "beating" an earlier 89%. What would you ask its authors?
#
# <details><summary>Answer</summary>
#
# The folds, the repeats, where the settings were chosen, and the paired standard error. Two points
# are two molecules.
#
# </details><br>
#
# **4.** Co-training works best when the two views make unrelated errors. How far is that true here?
#
# <details><summary>Answer</summary>
#
# Not very: both views use the same prototypes and the same distance, so one bad prototype misleads
# both.
#
# </details>
#
# ## Stretch task
#
# Make the classifier more robust. Keep only the half of the prototypes with the highest $P^\ast$,
# which is `model.precisions_[model.prototype_candidates_]`, and train an SVM on your
# `bag_features`. Try a lower `C` too. Develop your idea with `trial`'s first ten seeds, and report
# it on ten others. `mc.MILD("bag", n_prototypes=10)` does the same, for you to check against. Does it carry over to Musk1?
#
# ## References
#
# - Li and Yeung (2010). MILD: multiple-instance learning via disambiguation. *IEEE Transactions on
#   Knowledge and Data Engineering* 22(1), 76–89.
# - Maron and Lozano-Pérez (1998). A framework for multiple-instance learning. Diverse Density.
# - Nadeau and Bengio (2003). Inference for the generalization error. *Machine Learning* 52, 239–281.

# %%
lesson.score(version=2)

# %% [markdown]
# **Next:** [08 · Average-case analysis](08_average_case.ipynb), or go straight on to
# [09 · Your own bags](09_your_own_bags.ipynb)
