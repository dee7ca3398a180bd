# %% [markdown]
# # 03 · Bags and Hausdorff distances
#
# One kind of key opens the store room. Five people lend you their key rings, and each tells you
# whether their ring has a key that opens it. None of them remembers *which* key they use. Can you
# find the key?

# %%
import numpy as np

import milcourse as mc
from milcourse.lessons import bags as lesson

lesson.key_rings_figure()

# %% [markdown]
# Solve it before you continue, and notice which rings helped you most.
#
# A ring that fails is very informative: *every* key on it is wrong. So A, B, C, E and F are wrong,
# and only D remains. A ring that works says much less: *some* key on it is right. You have just
# learnt a rule about keys from labels that belong to rings. This is **multiple-instance learning**. A
# ring is called a *bag*, and its keys are its *instances*.
#
# **By the end of this lesson** you will be able to
#
# - say how a bag's label depends on its instances, and why we cannot just copy it to them;
# - compute four distances between bags, and predict how one distant instance changes each;
# - classify real molecules by their nearest bag, and test the result fairly.
#
# It assumes the nearest-neighbour rule and cross-validation, from lesson 01. The core (everything
# that is not optional) takes 70 minutes. The [glossary](glossary.md) explains every term.
#
# ## 1. Bags and instances (minutes 0–10)
#
# A **bag** $B_i$ is a set of **instances** $B_{i1}, B_{i2}, \ldots$, each an ordinary row of
# features. Bags may differ in size, and the order of a bag's rows means nothing. There are two
# classes: *positive* (1), which we are looking for, and *negative* (0). Every instance has a label,
# but we never see it. We see one label for the whole bag:
#
# > A bag is positive if **at least one** of its instances is positive. Otherwise it is negative.
#
# An instance that is really positive is called a **witness**, because it makes its bag positive.
# Every other instance is a **decoy**. Key D is a witness, and the other keys are decoys. We write
# $B_i^+$ for a positive bag and $B_i^-$ for a negative one, and $n^+$ and $n^-$ for how many there
# are of each.
#
# The problem came from drug design. *Musk* is a smell that is used in perfume. A molecule smells of
# musk if it fits a *receptor* in the nose, as a key fits a lock. But a molecule can bend into many
# shapes, and one shape that fits is enough. A chemist can tell you that the molecule smells, and a
# computer can list its shapes. But nobody knows which shape fits.
#
# <details><summary><b>Other problems with bags</b></summary>
#
# The same problem appears whenever it is easier to label a whole thing than its parts.
#
# | Bag | Its instances | Positive if |
# |:--|:--|:--|
# | a key ring | keys | some key opens the door |
# | a molecule | the shapes that it can take | some shape fits the receptor |
# | a microscope image | small squares of the image | some square shows cancer |
# | an hour of audio | clips of a few seconds | an owl is heard in some part of it |
#
# </details><br>
#
# Here is an example that you can see. Each row is a bag of five images, and each image is an
# instance with 64 features, its pixels. Which digit makes a bag positive?

# %%
digits = mc.datasets.make_digit_bags(n_bags=200, bag_size=5, random_state=0)
lesson.digits_figure(digits)

# %% [markdown]
# It is the 0: the zeros are the witnesses, and the other digits are decoys. This is harder than the
# key rings, because no two zeros are identical. You need to measure how *similar* two images are, so
# you need a distance.
#
# ### Exercise 1: the label of a bag
#
# Suppose for a moment that we could see the instances' labels. Write the rule that gives the bag's
# label.

# %%
def bag_label(instance_labels):
    """1 or 0 (True or False will do), from a 1-D array of the instances' 1s and 0s."""
    ### BEGIN SOLUTION
    return int(np.any(instance_labels))
    ### END SOLUTION


lesson.bag_label.check(bag_label)

# %% [markdown]
# <details><summary><b>How much each label tells us</b></summary>
#
# The two labels do not give the same amount of information. A negative label tells us the label of
# every instance in the bag. A positive label on a bag of five allows $2^5 - 1 = 31$ different ways to
# label its instances.
# Every method for bags must handle this difference.
#
# </details><br>
#
# ## 2. A simple idea that fails (minutes 10–18)
#
# Why not give every instance the label of its bag, and use any ordinary classifier? We call these
# *inherited* labels. Below are 30 bags of five points. A point is truly positive if it lies in the
# dashed circle.

# %%
lesson.inherited_labels_figure()

# %% [markdown]
# Triangles are positive labels. In the right-hand picture, four of every five triangles are really
# decoys, and they are everywhere. Outside the circle, 60 of the 135 points have a positive label. So
# 1-NN calls a new decoy positive about 44% of the time, and negative about 56% of the time. A
# negative bag is classified correctly only if all five of its instances are called negative. The
# probability of that is $0.56^5$, or about 0.05. We should expect nearly every bag to be called
# positive.
#
# Let us try it on the digits, with 100 bags for training and 100 for testing. We made these bags
# ourselves, so here we can also train on the true instance labels.

# %%
from sklearn.neighbors import KNeighborsClassifier

images = np.vstack(digits.bags[:100])
labellings = {
    "inherited labels": np.repeat(digits.y[:100], 5),
    "true labels": np.concatenate(digits.instance_labels[:100]),
}
for name, labels in labellings.items():
    knn = KNeighborsClassifier(n_neighbors=1).fit(images, labels)
    called = np.array([knn.predict(bag).any() for bag in digits.bags[100:]])
    accuracy = np.mean(called == digits.y[100:])
    print(f"{name}: {accuracy:.0%} of bags right, {called.mean():.0%} called positive")

# %% [markdown]
# With inherited labels 97% of the bags are called positive, and the accuracy of 56% is close to the
# 50% of random guessing. The same classifier reaches 99% with the true labels. So the digits are
# easy, and the real difficulty is that we do not know which instance is the witness.
#
# Instead, leave the labels on the bags, where they are right, and treat each *bag* as one example.
# The nearest-neighbour rule needs only one thing, a distance. So how far apart are two bags?
#
# ## 3. From points to sets (minutes 18–42)
#
# We define that distance in three small steps. The first is the distance from one instance to a bag.
# It is the distance to the bag's nearest instance:
#
# $$d(t, B) = \min_{b \in B} \lVert t - b \rVert$$

# %%
lesson.to_bag_figure()

# %% [markdown]
# Grow a circle around $t$ until it first touches the bag. Its radius is $d(t, B)$, here 3. The
# shading only shows which instances belong together: a bag is its points, not the space between
# them.
#
# ### Exercise 2: from an instance to a bag

# %%
def to_bag(t, B):
    """d(t, B), for a 1-D array t and a 2-D array B with one row per instance."""
    ### BEGIN SOLUTION
    return np.sqrt(((B - t) ** 2).sum(axis=1)).min()
    ### END SOLUTION


lesson.to_bag.check(to_bag)

# %% [markdown]
# For the second step, draw an arrow from every instance of a bag $A$ to its nearest instance of $B$.
# The longest arrow is the **directed Hausdorff distance**:
#
# $$h(A, B) = \max_{a \in A} d(a, B)$$

# %%
lesson.directed_figure()

# %% [markdown]
# The direction matters. From $A$ the arrows are 5, 2 and 3 long, so $h(A, B) = 5$. From $B$ they are
# 2, 3 and 6 long, so $h(B, A) = 6$. No arrow from $A$ ends at the far instance of $B$, so that
# instance has no effect on $h(A, B)$.
#
# ### Exercise 3: the directed Hausdorff distance
#
# You may call `d`. It is your `to_bag` function if it passed its check. Otherwise it is the
# library's.

# %%
d = lesson.to_bag.function


def directed(A, B):
    """h(A, B), for 2-D arrays with one row per instance."""
    ### BEGIN SOLUTION
    return max(d(a, B) for a in A)
    ### END SOLUTION


lesson.directed.check(directed)

# %% [markdown]
# The third step makes the distance the same from both sides, by taking the larger of the two directed
# distances. This is the **Hausdorff distance**. We also call it the **maximal** distance, because we
# will define three others.
#
# $$H(A, B) = \max\big(h(A, B),\ h(B, A)\big)$$
#
# ### Exercise 4: the maximal Hausdorff distance

# %%
h = lesson.directed.function


def maximal(A, B):
    """H(A, B)."""
    ### BEGIN SOLUTION
    return max(h(A, B), h(B, A))
    ### END SOLUTION


lesson.maximal.check(maximal)

# %% [markdown]
# $H$ is small only if *everything* in each bag resembles something in the other. Is that what we
# want? Two key rings that open the same door may have only one key in common. That suggests the
# opposite extreme, the **minimal** distance: the shortest arrow, or the distance between the closest
# pair.
#
# $$H_{\min}(A, B) = \min_{a \in A} \min_{b \in B} \lVert a - b \rVert$$
#
# ### Exercise 5: the minimal Hausdorff distance
#
# The formula goes from $A$ to $B$ only. Why would going from $B$ to $A$ give the same result?

# %%
d = lesson.to_bag.function


def minimal(A, B):
    """The distance between the closest pair, one instance from A and one from B."""
    ### BEGIN SOLUTION
    return min(d(a, B) for a in A)
    ### END SOLUTION


lesson.minimal.check(minimal)

# %% [markdown]
# Two more distances lie between these extremes. All four distances use the same arrows, but each
# turns the arrows' lengths into one number in a different way.
#
# | Kind | From the arrows in both directions, take | In our example |
# |:--|:--|:--|
# | maximal | the longest | 6 |
# | minimal | the shortest | 2 |
# | ranked | the second shortest in each direction, and then the larger of those two | max(3, 3) = 3 |
# | average | the mean | (5 + 2 + 3 + 2 + 3 + 6) / 6 = 3.5 |
#
# The *rank* is an arrow's position when we sort the arrows from the shortest. The table uses rank 2,
# and rank 1 gives the minimal distance. If a bag has fewer arrows than the rank, we use its longest
# arrow. So a very high rank gives the maximal distance.

# %%
lesson.kinds_figure()

# %% [markdown]
# The library has all four in one function. `lesson.A` and `lesson.B` are the bags in the pictures.

# %%
for kind in ["maximal", "minimal", "ranked", "average"]:
    print(kind, mc.hausdorff(lesson.A, lesson.B, kind=kind, rank=2))

# %% [markdown]
# ## 4. What one instance can do (minutes 42–48)
#
# In the next widget, $B$ has an *outlier*, an instance far from all the rest, and it alone decides
# the maximal distance. You control one instance of $A$. Use it to *tame* the outlier: to reduce its
# effect.
#
# ### Challenge 1: tame the outlier

# %%
from milcourse.lessons import bags as lesson

lesson.outlier.widget(distance=lesson.directed.function)

# %%
### BEGIN SOLUTION
lesson.outlier.check(point=(6.3, 3.8))
### END SOLUTION

# %% [markdown]
# One instance can change the maximal distance from 2 to 7, while the minimal distance stays the same.
# The minimal distance has the opposite weakness. A far instance does not change it. But if two
# instances are equal by chance, it is zero, even when the rest of the two bags is very different.
#
# ## 5. Real molecules (minutes 48–62)
#
# The two **Musk** data sets are the classic test of multiple-instance learning. A bag is a molecule,
# which experts judged to smell of musk or not. An instance is one shape of it. A shape has 166
# features.
#
# <details><summary><b>What the features measure</b></summary>
#
# The first 162 are distances from a central point to the molecule's surface, in fixed directions. The
# other four give the position of an oxygen atom.
#
# </details><br>

# %%
musk1, musk2 = mc.datasets.load_musk1(), mc.datasets.load_musk2()
print(musk1, musk2, sep="\n")
lesson.bag_size_figure(musk1, musk2)

# %% [markdown]
# Here is the table of distances between every two bags of Musk1, as a picture, with the *musks* (the
# molecules that smell of musk) first. Small dark squares on the diagonal are groups of similar
# molecules.

# %%
from milcourse.lessons import bags as lesson

lesson.MuskMatrix()

# %% [markdown]
# Now we classify. `BagScaler` is min-max scaling for bags, so that the features are equally
# important. `BagKNN` is k-NN on bags, and its `predict(None)` gives leave-one-out predictions: each
# molecule is classified by all the others.

# %%
for name, musk in {"Musk1": musk1, "Musk2": musk2}.items():
    bags = mc.BagScaler().fit_transform(musk.bags)
    print(f"{name}: always guessing the larger class {max(musk.y.mean(), 1 - musk.y.mean()):.1%}")
    for kind in ["minimal", "maximal", "ranked", "average"]:
        model = mc.BagKNN(n_neighbors=1, distance=kind, rank=2).fit(bags, musk.y)
        right = model.predict(None) == musk.y
        print(f"   {kind:8} {right.mean():.1%}  ({right.sum()} of {len(bags)})")

# %% [markdown]
# A single neighbour gets 74% to 84% right, well above guessing. No distance is best on both sets. One
# molecule changes the accuracy by about one percentage point, so small differences between the
# distances mean little. With better voting rules, Wang and Zucker (2000) reported 92.4% and 86.3%,
# also by leave-one-out. You will reproduce their results in lesson 04. We scaled all the molecules
# before leaving one out, and that lesson also asks whether this is a fair test.
#
# ### Keep each bag whole
#
# Musk2 is often published as a plain table of 6,598 rows, each with its molecule's label. Here is
# 1-NN on those rows, cross-validated in two ways. The first shuffles the rows into ten folds. The
# second leaves out one whole molecule at a time.

# %%
from sklearn.model_selection import KFold, LeaveOneGroupOut, cross_val_predict

sizes = [len(bag) for bag in musk2.bags]
rows, labels = np.vstack(mc.BagScaler().fit_transform(musk2.bags)), np.repeat(musk2.y, sizes)
molecule = np.repeat(np.arange(len(sizes)), sizes)
splits = {
    "rows shuffled": KFold(10, shuffle=True, random_state=0).split(rows),
    "molecules kept whole": LeaveOneGroupOut().split(rows, groups=molecule),
}
knn = KNeighborsClassifier(n_neighbors=1)
accuracies = {
    name: np.mean(cross_val_predict(knn, rows, labels, cv=folds) == labels)
    for name, folds in splits.items()
}
lesson.folds_figure(accuracies, baseline=np.mean(labels == 0))

# %% [markdown]
# Shuffled rows give an accuracy of 95.5%, which is misleading. A test row's nearest neighbour is
# nearly always another shape of the *same molecule*, so the classifier only has to recognise
# molecules that it has already seen. On new molecules it gets 65.6% of the rows right, which is worse
# than always answering "not musk". This is a *leak*: the learner gets information about the test
# labels. **Split by bag, never by instance.** The library's classifiers take a list of bags, so
# scikit-learn's folds keep the bags whole for you.
#
# ## 6. Put it together (minutes 62–70)
#
# The library classified those molecules. Now do it with your own code.
#
# ### Exercise 6: the nearest-bag classifier
#
# `distance` is a function, such as your `minimal`. Call it as `distance(A, B)`.

# %%
def nearest_bag(bags, y, distance):
    """For each bag of the list, the label of its nearest other bag. In a tie, use the first bag."""
    ### BEGIN SOLUTION
    predictions = []
    for i, bag in enumerate(bags):
        distances = [np.inf if j == i else distance(bag, other) for j, other in enumerate(bags)]
        predictions.append(y[np.argmin(distances)])
    return predictions
    ### END SOLUTION


lesson.nearest_bag.check(nearest_bag)

# %% [markdown]
# Choose a distance, and classify Musk1. This takes a second or two, or longer if your `to_bag` loops
# over the features. Then try `lesson.maximal.function`, or invent a distance of your own.

# %%
distance = lesson.minimal.function

molecules = mc.BagScaler().fit_transform(musk1.bags)
predicted = lesson.nearest_bag.function(molecules, musk1.y, distance)
print(f"{np.mean(predicted == musk1.y):.1%} right")

# %% [markdown]
# With the minimal distance, the result is 83.7%, the same as the library's result in section 5.
#
# ## 7. Is it a metric? (optional, 8 minutes)
#
# One close pair of instances decides the minimal distance, and that has a strange consequence. A
# distance is called a **metric** if it behaves like distance on a map:
#
# 1. it is zero between identical things, and only between them;
# 2. it is the same in both directions;
# 3. a *detour*, a route through a third thing, is never shorter than the direct way. For the
#    Hausdorff distance, this says $H(A, C) \le H(A, B) + H(B, C)$. This is the *triangle inequality*.
#
# ### Challenge 2: break the triangle inequality

# %%
from milcourse.lessons import bags as lesson

lesson.triangle.widget()

# %%
### BEGIN SOLUTION
lesson.triangle.check(kind="minimal", first=(2.3, 1.6), second=(9.7, 1.6))
### END SOLUTION

# %% [markdown]
# Of our four distances, only the maximal one is a metric. Here is why a detour is never shorter with
# it. From any instance of $A$, a step of at most $H(A, B)$ reaches some instance of $B$. From *that
# same instance*, a step of at most $H(B, C)$ reaches $C$. The same is true from $C$ to $A$. With the
# other distances, some instances may be much farther from the other bag than the distance says. So one
# instance of $B$ can be near $A$, and a
# different one near $C$, and the distance between those two is never counted.
#
# Does it matter? The nearest-neighbour rule only looks for the smallest value, so it works with all
# four kinds of distance. But fast search methods, such as scikit-learn's `BallTree`, use the triangle
# inequality to skip examples that cannot be the nearest. With the minimal distance, they can return
# the wrong neighbour, and give no warning.
#
# ## 8. Where bag distances fail (optional, 10 minutes)
#
# Back to the digits. We keep one witness, a zero, in each positive bag, and add more and more decoys.
# We use the minimal distance, which is the library's default. Each accuracy is the mean over ten sets
# of 100 bags.

# %%
def digit_accuracy(bag_size, seed):
    data = mc.datasets.make_digit_bags(100, bag_size, random_state=seed)
    return np.mean(mc.BagKNN(n_neighbors=1).fit(data.bags, data.y).predict(None) == data.y)


lesson.clutter_figure(
    {size: np.mean([digit_accuracy(size, seed) for seed in range(10)]) for size in [1, 2, 4, 8, 16]}
)

# %% [markdown]
# With one image in a bag this is ordinary 1-NN, and almost perfect. With sixteen it is no better than
# guessing. The closest pair between two large bags is most likely a pair of sevens, or of threes,
# which says nothing about zeros. A bag distance treats witnesses and decoys in the same way. Bag
# distances do well on Musk, probably because the shapes of one molecule are similar, so even the
# decoys help to predict its class. The method of lesson 06 finds the witnesses.
#
# ## Recap
#
# - A bag is positive if it has at least one witness. A negative bag has only decoys. In a positive
#   bag, we do not know which instances are the witnesses.
# - Instances that inherit their bag's label are often mislabelled, and a classifier trained on them
#   calls almost every bag positive.
# - The maximal, minimal, ranked and average distances are all calculated from the same arrows,
#   $d(a, B)$ and
#   $d(b, A)$. One outlier can decide the maximal distance, and one close pair decides the minimal
#   distance.
# - Only the maximal distance is a metric.
# - Folds must keep bags whole.
#
# ## Questions to discuss
#
# Decide on your own answer before you open ours.
#
# **1.** You add an instance to $B$. Which of $h(A, B)$, $h(B, A)$ and the minimal distance can
# grow, and which can shrink?
#
# <details><summary>Answer</summary>
#
# h(A, B) and the minimal distance can only shrink. h(B, A) can only grow.
#
# </details><br>
#
# **2.** One molecule in Musk2 has 1,044 shapes, and another has only one. Which is more likely to be
# some other molecule's nearest neighbour under the minimal distance? Is that fair?
#
# <details><summary>Answer</summary>
#
# The large one, which has more chances of a close pair. That is fair if the molecule really can take
# more shapes. It is not fair if the computer just listed more of them.
#
# </details><br>
#
# **3.** A photograph shows a beach if it has sand *and* sea. Is this lesson's rule for bag labels true
# here? Which distance would you try?
#
# <details><summary>Answer</summary>
#
# No: one instance is not enough. The average or the maximal distance is small only if several
# instances are similar.
#
# </details><br>
#
# **4.** Name a data set outside this course in which shuffling the rows would cause a leak, as it did
# on Musk2.
#
# <details><summary>Answer</summary>
#
# Anything with several rows for each source: scans of one patient, frames of one video, sentences
# of one author.
#
# </details>
#
# ## Stretch task
#
# This task is harder, and optional. Rerun the experiment of section 8 with the other three distances,
# and predict the outcome first. Then design a better distance. Remember the key rings: which
# instances could you remove first, by using the negative training bags?
#
# ## References
#
# - Dietterich, Lathrop and Lozano-Pérez (1997). Solving the multiple instance problem with
#   axis-parallel rectangles. *Artificial Intelligence* 89, 31–71. The problem, the example of the key
#   rings, and the Musk data.
# - Wang and Zucker (2000). Solving the multiple-instance problem: a lazy learning approach. *ICML*,
#   1119–1125. Hausdorff distances for bags.

# %%
lesson.score(version=2)

# %% [markdown]
# **Next:** [04 · Citation- and Bayesian-KNN](04_citation_and_bayesian_knn.ipynb)

# %% [markdown] tags=["slide"]
# ## Puzzle: which key opens the door?
#
# ![](key_rings_figure)
#
# One kind of key opens the door. You know only which rings have such a key.
#
# ## Answer: key D
#
# - If a ring fails, *every* key on it is wrong. So A, B, C, E and F are wrong.
# - If a ring works, *some* key on it is right.
#
# You learnt about keys from labels on rings.
#
# ## A bag is a set of instances with one label
#
# An **instance** (a key) has features. Its class is **positive** (opens) or **negative** (does not).
# We see only the label of its **bag** (the ring).
#
# > A bag is positive if at least one instance is positive.
#
# This is **multiple-instance learning**.
#
# ## A positive bag has a witness among its decoys
#
# - A **witness** is an instance that is really positive, like the key that opens the door.
# - Every other instance is a **decoy**.
#
# A negative bag has only decoys. In a positive bag, we do not know which instances are witnesses.
#
# ## Vote: which digit is the witness?
#
# ![](digits_figure)
#
# Each row is a bag of five images.
#
# ## Answer: the 0
#
# Every positive bag has a 0, and no negative bag has one.
#
# No two zeros are identical, so we need a distance.
#
# ## The nearest-neighbour rule needs labelled instances
#
# The **nearest-neighbour rule**, 1-NN, gives a new instance the label of the nearest known one.
#
# But only our bags have labels. Can we give each instance the label of its bag?
#
# ## Copying a bag's label to its instances makes errors
#
# ![](inherited_labels_figure)
#
# The witnesses are in the circle. On the right, most triangles are decoys.
#
# ## With copied labels, almost every bag is called positive
#
# A digit bag is called positive if 1-NN calls any of its images positive.
#
# | Training labels | Bags called positive | Accuracy |
# |---|---|---|
# | copied from the bag | 97% | 56% |
# | the true ones | 54% | 99% |
#
# So we compare whole bags.
#
# ## The distance to a bag is to its nearest instance
#
# ![](to_bag_figure)
#
# From the instance $t$ to the bag $B$, the distance is $d(t, B) = 3$.
#
# ## The directed distance is the longest arrow
#
# ![](directed_figure)
#
# Draw an arrow from each instance to its nearest instance in the other bag. The longest from $A$ to
# $B$ is $h(A, B)$. The direction matters.
#
# ## The Hausdorff distance takes the larger direction
#
# $$h(A, B) = \max \{ d(a, B) : a \in A \}$$
#
# $$H(A, B) = \max\big(h(A, B),\ h(B, A)\big)$$
#
# We also call $H$ the **maximal** distance. It is small only if every instance is near the other bag.
#
# ## The same arrows give three more distances
#
# | Distance | From the arrows in both directions, take |
# |---|---|
# | **maximal** | the longest |
# | **minimal** | the shortest |
# | **ranked** | the second shortest in each direction, then the larger one |
# | **average** | the mean length |
#
# ## The same two bags are 6, 2, 3 or 3.5 apart
#
# ![](kinds_figure)
#
# ## Vote: which distance does one far instance change most?
#
# We add one instance to a bag, very far from both bags.
#
# 1. The maximal distance
# 2. The minimal distance
# 3. The average distance
#
# ## Answer: the maximal distance
#
# The far instance, an **outlier**, has the longest arrow. The average grows less, and the minimal
# distance does not change.
#
# The minimal distance has the opposite weakness: one close pair decides it.
#
# ## Only the maximal distance is a metric
#
# A **metric** is zero only between equal things, and is the same in both directions. It also obeys
# the **triangle inequality**:
#
# $$H(A, C) \le H(A, B) + H(B, C)$$
#
# The other three distances break this inequality. Fast search methods need it.
#
# ## In the Musk data, a bag is a molecule
#
# A molecule can bend into many shapes. Each shape is an instance.
#
# The bag is positive if the molecule smells of **musk**, a smell used in perfume.
#
# There are two such data sets, **Musk1** and **Musk2**.
#
# ## The bags differ greatly in size, especially in Musk2
#
# ![](bag_size_figure)
#
# Each point is one molecule. Its height shows how many shapes its bag holds.
#
# ## The nearest bag predicts the smell quite well
#
# Each molecule gets the label of its nearest other molecule.
#
# | Accuracy | Musk1 | Musk2 |
# |---|---|---|
# | always the larger class | 51% | 62% |
# | minimal distance | 84% | 75% |
# | maximal distance | 82% | 80% |
# | average distance | 83% | 79% |
#
# ## Vote: is this a fair test?
#
# We put all the shapes of Musk2 in one table, each with its molecule's label. We test 1-NN on random
# rows, after training on the other rows. It gets 95.5% right.
#
# 1. Yes
# 2. No
#
# ## Answer: no, the test molecules were seen in training
#
# ![](folds_figure)
#
# These accuracies count rows, and 85% of rows are not musk. A test row's neighbour is usually a shape
# of the same molecule. **Split by bag, never by
# instance.**
#
# ## Bag distances fail when there are many decoys
#
# ![](clutter_figure)
#
# In large digit bags, two decoys usually decide the minimal distance.
#
# ## Recap: keep the labels on the bags
#
# - A bag is positive if it has a witness.
# - One far instance can decide the maximal distance. One close pair decides the minimal distance.
# - Never split a bag between training and testing.
# - Bag distances do not find the witnesses.
