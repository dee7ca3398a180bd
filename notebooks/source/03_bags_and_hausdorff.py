# %% [markdown]
# # 03 · Bags and Hausdorff distances
#
# One kind of key opens the store room. Five people lend you their key rings, and each tells you
# whether their ring gets them in. None of them remembers *which* key they use. Can you work it out?

# %%
import numpy as np

import milcourse as mc
from milcourse.lessons import bags as lesson

lesson.key_rings_figure()

# %% [markdown]
# Solve it before you read on, and notice which rings helped you most.
#
# A ring that fails is very informative: *every* key on it is wrong. That rules out A, B, C, E and F,
# and leaves D. A ring that works says much less: *some* key on it is right. You have just learnt a
# rule about keys from labels that belong to rings. This is **multiple-instance learning**.
#
# **By the end of this lesson** you will be able to
#
# - say how a bag's label depends on its instances, and why instances cannot simply inherit it;
# - compute four distances between bags, and predict how each reacts to an outlier;
# - classify real molecules by their nearest bag, and test the result without fooling yourself.
#
# It assumes the nearest-neighbour rule and cross-validation, from lesson 01. The core takes
# 70 minutes.
#
# ## 1. Bags and instances (minutes 0–10)
#
# A **bag** $B_i$ is a set of **instances** $B_{i1}, B_{i2}, \ldots$, each an ordinary row of
# features. Bags may differ in size, and the order of a bag's rows means nothing. Every instance has
# a label, but we never see it. We see one label for the whole bag:
#
# > A bag is positive if **at least one** of its instances is positive. Otherwise it is negative.
#
# We write $B_i^+$ for a positive bag and $B_i^-$ for a negative one, and $n^+$ and $n^-$ for how
# many there are of each.
#
# The problem came from drug design. A molecule smells of musk if it fits a receptor in the nose.
# But a molecule is flexible: it twists into many shapes, and one shape that fits is enough. A
# chemist can tell you that the molecule smells, and a computer can list its shapes, but nobody
# knows which shape did it. The pattern turns up wherever a coarse label is cheaper than a fine one.
#
# | Bag | Its instances | Positive if |
# |:--|:--|:--|
# | a key ring | keys | some key opens the door |
# | a molecule | the shapes that it can take | some shape fits the receptor |
# | a tissue slide | small patches of the image | some patch shows a tumour |
# | an hour of audio | clips of a few seconds | some clip holds the call of an owl |
#
# Here is an example that you can see. Each row is a bag of five images, and each image is an
# instance with 64 features, its pixels. Which digit makes a bag positive?

# %%
digits = mc.datasets.make_digit_bags(n_bags=200, bag_size=5, random_state=0)
lesson.digits_figure(digits)

# %% [markdown]
# It is the 0. This is harder than the key rings, because no two zeros are identical. You cannot
# cross off exact matches any more: you need a notion of *similar*, and so a distance.
#
# ### Exercise 1: the label of a bag
#
# Suppose for a moment that we could see the instances' labels. Write the rule that gives the bag's.

# %%
def bag_label(instance_labels):
    """1 or 0 (True or False will do), from a 1-D array of the instances' 1s and 0s."""
    ### BEGIN SOLUTION
    return int(np.any(instance_labels))
    ### END SOLUTION


lesson.bag_label.check(bag_label)

# %% [markdown]
# The rule is lopsided. A negative label settles every instance in the bag. A positive label on a
# bag of five leaves $2^5 - 1 = 31$ possibilities. Each method in the rest of the course is a way of
# living with that imbalance.
#
# ## 2. The tempting shortcut (minutes 10–18)
#
# Why not give every instance the label of its bag, and use any ordinary classifier? Look at what
# that does to the data. Below are 30 bags of five points. A point is truly positive if it lies in
# the dashed circle.

# %%
lesson.inherited_labels_figure()

# %% [markdown]
# Four of every five triangles on the right are wrong, and they are everywhere. Outside the circle,
# 60 of the 135 points carry a positive label, so 1-NN will call a new negative instance positive
# about 44% of the time. A negative bag is classified rightly only if all five of its instances
# escape that fate, and $0.56^5$ is about 0.05. We should expect nearly every bag to be called
# positive.
#
# Let us try it on the digits, with 100 bags for training and 100 for testing. We made these bags
# ourselves, so for once we can also train on the true instance labels.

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
# With inherited labels 97% of the bags are called positive, and the accuracy of 56% is little
# better than a coin's. The same classifier reaches 99% with the true labels. So the digits are
# easy, and nearly all the difficulty lies in not knowing which instance is the positive one.
#
# There is another way. Leave the labels on the bags, where they are right, and treat each *bag* as
# one example. The nearest-neighbour rule asks for only one thing, a distance. So how far apart are
# two bags?
#
# ## 3. From points to sets (minutes 18–42)
#
# We get there in three small steps. The first is the distance from one instance to a bag. Your
# distance to the coast is your distance to its nearest point, and the same goes here:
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
#
# Use a loop or broadcasting, as you like. This small function is also the heart of MILD, the method
# of lesson 06.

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
#
# It makes a promise: every instance of $A$ has an instance of $B$ within $h(A, B)$.

# %%
lesson.directed_figure()

# %% [markdown]
# The direction matters. From $A$ the arrows are 5, 2 and 3 long, so $h(A, B) = 5$. From $B$ they are
# 2, 3 and 6 long, so $h(B, A) = 6$. The far instance of $B$ is nobody's nearest, so from $A$ it
# cannot be seen at all.
#
# ### Exercise 3: the directed Hausdorff distance
#
# You may call `d`. It is your `to_bag` if that passed its check, and otherwise the library's, so
# one unsolved exercise never holds up the next.

# %%
d = lesson.to_bag.function


def directed(A, B):
    """h(A, B), for 2-D arrays with one row per instance."""
    ### BEGIN SOLUTION
    return max(d(a, B) for a in A)
    ### END SOLUTION


lesson.directed.check(directed)

# %% [markdown]
# The third step makes the distance the same from both sides, by taking the worse direction. This is
# the **Hausdorff distance**. We call it the **maximal** one, to tell it from its relatives.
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
# want? Two key rings that open the same door need have only one key in common. That suggests the
# opposite extreme, the **minimal** distance: the shortest arrow, or the distance between the closest
# pair.
#
# $$H_{\min}(A, B) = \min_{a \in A} \min_{b \in B} \lVert a - b \rVert$$
#
# ### Exercise 5: the minimal Hausdorff distance
#
# The formula goes from $A$ to $B$ only. Convince yourself that the way back would add nothing.

# %%
d = lesson.to_bag.function


def minimal(A, B):
    """The distance between the closest pair, one instance from A and one from B."""
    ### BEGIN SOLUTION
    return min(d(a, B) for a in A)
    ### END SOLUTION


lesson.minimal.check(minimal)

# %% [markdown]
# Two more distances lie between these extremes. All four start from the same arrows, and differ
# only in how they sum them up.
#
# | Kind | From the arrows in both directions, take | In our example |
# |:--|:--|:--|
# | maximal | the longest | 6 |
# | minimal | the shortest | 2 |
# | ranked | the second shortest (or another *rank*) in each direction, then the larger of the two | max(3, 3) = 3 |
# | average | the mean | (5 + 2 + 3 + 2 + 3 + 6) / 6 = 3.5 |
#
# Rank 1 gives the minimal distance. A bag with fewer instances than the rank gives its longest
# arrow, so a very high rank gives the maximal distance.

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
# A maximum listens to one instance only, and so does a minimum. In the next widget, $B$ has an
# *outlier*, an instance far from all the rest, and it alone decides the maximal distance. You
# control one instance of $A$.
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
# One instance can move the maximal distance from 2 to 7 without the minimal distance noticing. The
# minimal distance has the opposite weakness. No far instance can hurt it, but one chance encounter
# brings it to zero, however different the bags are otherwise.
#
# ## 5. Real molecules (minutes 48–62)
#
# The two **Musk** data sets are the classic test of multiple-instance learning. A bag is a molecule,
# which experts judged to smell of musk or not. An instance is one shape of it. Of its 166 features,
# 162 measure how far the molecule's surface reaches along fixed rays, and four place an oxygen atom.

# %%
musk1, musk2 = mc.datasets.load_musk1(), mc.datasets.load_musk2()
print(musk1, musk2, sep="\n")
lesson.bag_size_figure(musk1, musk2)

# %% [markdown]
# All the nearest-neighbour rule needs is the table of distances between every two bags. Here is
# that table for Musk1, as a picture, with the musks first. Small dark squares on the diagonal are
# families of similar molecules.

# %%
from milcourse.lessons import bags as lesson

lesson.MuskMatrix()

# %% [markdown]
# Now we classify. `BagScaler` is min-max scaling for bags, so that no feature drowns out the
# others. `BagKNN` is k-NN on bags, and its `predict(None)` gives leave-one-out predictions: each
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
# A single neighbour gets 74% to 84% right, well above guessing. No distance wins on both sets, and
# one molecule is worth a whole percentage point, so do not read much into the gaps. With better
# voting rules, Wang and Zucker (2000) reported 92.4% and 86.3%, also by leave-one-out. You will
# reproduce those in lesson 04, which also asks whether it was fair of us to scale all the molecules
# before leaving one out.
#
# ### Keep each bag whole
#
# Musk2 is often handed out as a plain table of 6,598 rows, each with its molecule's label. Here is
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
# Shuffled rows give an accuracy of 95.5%, which is an illusion. A test row's nearest neighbour is
# nearly always another shape of the *same molecule*, so the classifier only has to recognise
# molecules that it has already seen. On new molecules it gets 65.6% of the rows right, which is worse
# than always answering "not musk". **Split by bag, never by instance.** The library's classifiers
# take a list of bags, so scikit-learn's folds keep the bags whole for you.
#
# ## 6. Put it together (minutes 62–70)
#
# The library classified those molecules. Now do it with nothing but your own code.
#
# ### Exercise 6: the nearest-bag classifier
#
# `distance` is a function, such as your `minimal`. Call it as `distance(A, B)`.

# %%
def nearest_bag(bags, y, distance):
    """For each bag of the list, the label of its nearest other bag. In a tie, of the earliest."""
    ### BEGIN SOLUTION
    predictions = []
    for i, bag in enumerate(bags):
        distances = [np.inf if j == i else distance(bag, other) for j, other in enumerate(bags)]
        predictions.append(y[np.argmin(distances)])
    return predictions
    ### END SOLUTION


lesson.nearest_bag.check(nearest_bag)

# %% [markdown]
# Choose a distance, and classify Musk1. This takes a second or two, or longer if your `to_bag`
# loops over the features. Then try `lesson.maximal.function`, or invent a distance of your own.

# %%
distance = lesson.minimal.function

molecules = mc.BagScaler().fit_transform(musk1.bags)
predicted = lesson.nearest_bag.function(molecules, musk1.y, distance)
print(f"{np.mean(predicted == musk1.y):.1%} right")

# %% [markdown]
# With the minimal distance, that is the library's figure in the table above.
#
# ## 7. Is it a metric? (optional, 8 minutes)
#
# One chance encounter decides the minimal distance, and that has a strange consequence. A distance
# is called a **metric** if it behaves like distance on a map:
#
# 1. it is zero between identical things, and only between them;
# 2. it is the same in both directions;
# 3. a detour is never shorter: the distance from $A$ to $C$ is at most that from $A$ to $B$ plus
#    that from $B$ to $C$. This is the *triangle inequality*.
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
# Of our four distances, only the maximal one is a metric. Here is why no detour can beat it. From
# any instance of $A$, a step of at most $H(A, B)$ reaches some instance of $B$. From *that very
# instance*, a step of at most $H(B, C)$ reaches $C$. The same holds on the way back. The other
# distances make no promise about every instance, so you may arrive at one end of $B$ and leave from
# the other.
#
# Does it matter? The nearest-neighbour rule only ranks distances, so it works with any of them. But
# fast searches, such as scikit-learn's *ball tree*, use the triangle inequality to skip candidates.
# Give them the minimal distance, and they can return the wrong neighbour without a word.
#
# ## 8. Where bag distances fail (optional, 10 minutes)
#
# Back to the digits. We keep one zero in each positive bag, and surround it with more and more
# other digits. We use the minimal distance, which is the library's default. Each accuracy is the
# mean over ten sets of 100 bags.

# %%
def digit_accuracy(bag_size, seed):
    data = mc.datasets.make_digit_bags(100, bag_size, random_state=seed)
    return np.mean(mc.BagKNN(n_neighbors=1).fit(data.bags, data.y).predict(None) == data.y)


lesson.clutter_figure(
    {size: np.mean([digit_accuracy(size, seed) for seed in range(10)]) for size in [1, 2, 4, 8, 16]}
)

# %% [markdown]
# With one image in a bag this is ordinary 1-NN, and all but perfect. With sixteen it is no better
# than guessing. The closest pair between two large bags is most likely a pair of sevens, or of
# threes, which says nothing about zeros. A bag distance measures how alike two bags are, and never
# asks *which* likeness matters. It does well on Musk, probably because the shapes of a molecule
# resemble each other, so that even its inactive shapes give it away. Lesson 06 learns which
# instances to listen to.
#
# ## Recap
#
# - A bag is positive if at least one instance is. Negative bags are certain, and positive bags are
#   ambiguous.
# - Instances that inherit their bag's label are often mislabelled, and a classifier trained on them
#   calls almost every bag positive.
# - The maximal, minimal, ranked and average distances all sum up the same arrows, $d(a, B)$ and
#   $d(b, A)$. One outlier can decide the maximal, and one chance encounter the minimal.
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
# **2.** One molecule in Musk2 has 1,044 shapes, and another has only one. Which is likelier to be
# some other molecule's nearest neighbour under the minimal distance? Is that fair?
#
# <details><summary>Answer</summary>
#
# The large one, which has more chances of a close pair. That is reasonable if its shapes are real,
# but not if it was merely sampled more.
#
# </details><br>
#
# **3.** A photograph shows a beach if it has sand *and* sea. Does this lesson's rule for bag labels
# hold? Which distance would you try?
#
# <details><summary>Answer</summary>
#
# No: one instance is not enough. The average or the maximal distance asks for more than one
# likeness.
#
# </details><br>
#
# **4.** Name a data set outside this course in which shuffling the rows would leak, as it did on
# Musk2.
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
# Rerun the experiment of section 8 with the other three distances, and predict the outcome first.
# Then design a better one. Remember the key rings: what could you cross off, before you measure
# anything, by using the negative training bags?
#
# ## References
#
# - Dietterich, Lathrop and Lozano-Pérez (1997). Solving the multiple instance problem with
#   axis-parallel rectangles. *Artificial Intelligence* 89, 31–71. The problem, the image of the key
#   rings, and the Musk data.
# - Wang and Zucker (2000). Solving the multiple-instance problem: a lazy learning approach. *ICML*,
#   1119–1125. Hausdorff distances for bags.

# %%
lesson.score(version=2)

# %% [markdown]
# **Next:** [04 · Citation- and Bayesian-KNN](04_citation_and_bayesian_knn.ipynb)
