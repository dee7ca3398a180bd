# %% [markdown]
# # 08 · Average-case analysis
#
# A box has six switches and a lamp. Imagine twelve students who want to know whether 1-NN or 5-NN
# is better at learning when the lamp lights. Each tries 40 random settings of the switches, and
# writes down the lamp wrongly about one time in ten. Each then tests both rules on all 64 settings.
# Here is what they find. Two of them find no difference. Who is right?

# %%
import numpy as np

import milcourse as mc
from milcourse.lessons import average_case as lesson

lesson.students_figure()

# %% [markdown]
# All of them are right about their own 40 examples, and none has answered the question. The luck of
# the draw matters more than the choice of $k$. We could send for more students. In this lesson we
# do better: we work out the average over *every possible* student, exactly, without training a
# single classifier.
#
# **By the end of this lesson** you will be able to
#
# - tell a limit, a worst case and an average case apart;
# - compute the exact average accuracy of 1-NN, and check it by simulation;
# - say what noise and irrelevant attributes cost, and how much a good $k$ wins back.
#
# It assumes only lesson 01: k-NN, cross-validation, the Bayes error and the Cover–Hart bound. The
# core takes 70 minutes.
#
# ## 1. Three ways to ask "how accurate?" (minutes 0–12)
#
# An exact answer needs a world that we know completely. In ours, an instance is a row of
# **attributes**, each 0 or 1 with equal chance. A **concept** is the rule that gives each instance
# its class. An **$m$-of-$n$/$l$ concept** has $n$ *relevant* attributes and $l$ *irrelevant* ones.
# An instance is positive when at least $m$ of the relevant ones are 1.
#
# The box is 2-of-3/3. Its lamp lights when at least two of the first three switches are on, and the
# other three are wired to nothing. The learner does not know that. It uses the **Hamming
# distance**, which counts all the attributes on which two instances differ.

# %%
lesson.examples_figure()

# %% [markdown]
# You can see the trouble already. C agrees with A on everything that matters, and is three steps
# away. B has the other class, and is only one step away.
#
# ### Exercise 1: the concept

# %%
def concept(X, m, n):
    """A label for each row of X: 1 (or True) if at least m of its first n attributes are 1."""
    ### BEGIN SOLUTION
    return (X[:, :n].sum(axis=1) >= m).astype(int)
    ### END SOLUTION


lesson.concept.check(concept)

# %% [markdown]
# A training set is $N$ instances with their labels, drawn independently, so the same instance can
# turn up twice. Its accuracy is the chance that the classifier gets a new random instance right.
#
# Take a world so small that we can try everything: 2-of-2/1. It has eight points, and only 110
# and 111 are positive. There are $8^3 = 512$ ways to draw three examples. Here is the accuracy of
# 1-NN for all of them. Where several examples are equally near, it picks one at random.

# %%
lesson.every_training_set_figure()

# %% [markdown]
# The three dashed lines answer three different questions.
#
# - **The limit** asks what happens with endless data. Our labels have no noise, so the Bayes error
#   $\varepsilon^\ast$ is 0, and the Cover–Hart bound promises 100%. It does not say when.
# - **The worst case** asks what can be guaranteed. If all three examples are positive, 1-NN always
#   answers "positive" and scores 25%. That can happen with a million examples too, so a useful
#   guarantee has to excuse rare bad luck. It usually covers the hardest concept of a whole family
#   as well, and so is gloomy about the one in hand.
# - **The average case** asks what to expect, for *this* concept and *this* $N$. Here it is 75.6%.
#
# The average is what an experimenter tries to measure. Plotted against $N$, it is called a
# **learning curve**. But listing the training sets will not get us far: the box has $64^{40}$ of
# them, a number with 73 digits.
#
# ## 2. By simulation (minutes 12–23)
#
# The obvious way out is to try some of them. One detail needs care. Hamming distances are small
# whole numbers, so several examples are often equally near. Throughout this lesson, **ties are
# broken at random**. If three examples are nearest and two of them have the right label, 1-NN is
# right with probability 2/3. We need not roll the dice: we can simply score that test point as 2/3.
#
# ### Exercise 2: one run

# %%
def one_run(X_train, y_train, X_test, y_test):
    """The accuracy of 1-NN under the Hamming distance, from 0 to 1.

    Each test point scores the share of its equally nearest examples that have its label.
    """
    ### BEGIN SOLUTION
    scores = []
    for x, label in zip(X_test, y_test, strict=True):
        d = (X_train != x).sum(axis=1)
        scores.append(np.mean(y_train[d == d.min()] == label))
    return np.mean(scores)
    ### END SOLUTION


lesson.one_run.check(one_run)

# %% [markdown]
# Now 300 runs on the box, each with 20 correctly labelled examples. The cell uses your two functions
# if they passed, and otherwise the library's.

# %%
X = lesson.all_points(6)
y = np.array(lesson.concept.function(X, 2, 3))

draws = np.random.RandomState(0).randint(64, size=(300, 20))
lesson.runs_figure([lesson.one_run.function(X[rows], y[rows], X, y) for rows in draws])

# %% [markdown]
# The **standard error** measures how far such a mean is likely to be from the truth. It is the
# standard deviation of the runs, divided by the square root of their number. The mean lands within
# two standard errors of the truth about 19 times in 20.
#
# That square root is slow. Each further decimal place costs a hundred times as many runs. And when
# they are done we have a number, but no reason for it.
#
# ## 3. By thinking (minutes 23–48)
#
# Turn the problem round. Simulation fixes a training set and goes through the test points. Instead,
# fix one *test point* $x$, and ask what a random training set looks like from there.
#
# The points at distance $d$ from $x$ form a **shell**. To 1-NN, only two things about it matter:
#
# - its *size* $S_d$, the chance that one random example lands in it;
# - its *positive share* $\pi_d$, the chance that an example in it has a positive label.
#
# Here is the eight-point world again, seen from the positive point 110. A line joins points that
# differ in one attribute.

# %%
lesson.shells_figure()

# %% [markdown]
# ### Exercise 3: the shells around a point

# %%
def shells(x, X, y):
    """Two arrays, (size, positive), with one entry for each distance d = 0, 1, ..., len(x).

    X holds every point of the space once, and y their labels. size[d] is the share of those points
    at Hamming distance d from x, and positive[d] is the share of that shell that has label 1.
    """
    ### BEGIN SOLUTION
    distances = (x != X).sum(axis=1)
    masks = [distances == d for d in range(len(x) + 1)]
    return np.array([m.mean() for m in masks]), np.array([y[m].mean() for m in masks])
    ### END SOLUTION


lesson.shells.check(shells)

# %% [markdown]
# Which shell holds the *nearest* of $N$ examples? Write $T_d = S_d + S_{d+1} + \cdots$ for the chance
# that one example is at distance $d$ or beyond. The examples are independent, so the chance that all
# $N$ are that far away is $T_d^N$. The nearest is at exactly $d$ when all are at $d$ or beyond, but
# not all are at $d + 1$ or beyond:
#
# $$P(\text{nearest at } d) = T_d^N - T_{d+1}^N$$
#
# With three examples, the picture above gives this table.
#
# | $d$ | $S_d$ | $T_d$ | nearest at $d$ | $\pi_d$ |
# |:--|:--|:--|:--|:--|
# | 0 | 1/8 | 8/8 | (512 − 343) / 512 = 0.330 | 1 |
# | 1 | 3/8 | 7/8 | (343 − 64) / 512 = 0.545 | 1/3 |
# | 2 | 3/8 | 4/8 | (64 − 1) / 512 = 0.123 | 0 |
# | 3 | 1/8 | 1/8 | (1 − 0) / 512 = 0.002 | 0 |
#
# ### Exercise 4: where the nearest example lies

# %%
def nearest_at(size, N):
    """An array as long as size: for each d, the chance that the nearest of N examples is at d."""
    ### BEGIN SOLUTION
    return np.array([size[d:].sum() ** N - size[d + 1 :].sum() ** N for d in range(len(size))])
    ### END SOLUTION


lesson.nearest_at.check(nearest_at)

# %% [markdown]
# The widget shows such a table for our box, with up to 13 irrelevant switches. The dotted line is
# $S_d$, the triangles are $\pi_d$, and the bars show where the nearest example lies. More examples
# push the bars to the left, where the labels can be trusted. Find out what irrelevant attributes do
# to them.

# %%
from milcourse.lessons import average_case as lesson

lesson.NearestShell(nearest=lesson.nearest_at.function)

# %% [markdown]
# One step is left. If the nearest examples are in shell $d$, 1-NN picks one of them at random, and
# that one is just a random member of the shell. It is positive with probability $\pi_d$, however
# many others tied with it. So
#
# $$P(\text{1-NN answers positive at } x) = \sum_d \big(T_d^N - T_{d+1}^N\big)\, \pi_d$$
#
# At 110 that is $0.330 \times 1 + 0.545 \times 1/3 = 0.512$. This point is positive, so that is also
# the chance of being right. At a negative point, the chance of being right is one minus the sum. The
# mean over all the test points is the average-case accuracy.
#
# ### Exercise 5: the exact accuracy of 1-NN

# %%
around, nearest = lesson.shells.function, lesson.nearest_at.function


def exact_accuracy(X, y, N):
    """The accuracy of 1-NN, from 0 to 1, averaged over all training sets of N examples.

    X holds every point of the space once, and y their labels. You may call around and nearest.
    """
    ### BEGIN SOLUTION
    right = []
    for x, label in zip(X, y, strict=True):
        size, positive = around(x, X, y)
        says_one = np.dot(nearest(size, N), positive)
        right.append(says_one if label else 1 - says_one)
    return np.mean(right)
    ### END SOLUTION


lesson.exact_accuracy.check(exact_accuracy)

# %%
exact = lesson.exact_accuracy.function
tiny = lesson.all_points(3)
print(f"2-of-2/1,  3 examples: {exact(tiny, tiny[:, 0] & tiny[:, 1], 3):.4%}")
print(f"2-of-3/3, 20 examples: {exact(X, y, 20):.4%}")

# %% [markdown]
# The first is the mean of our 512 training sets. The second lies inside the simulation's band, and
# comes with as many decimal places as you like. Notice that $N$ is only an exponent: a million
# examples are no more work than three.
#
# ## 4. Noise, and more neighbours (minutes 48–62)
#
# Now let the training examples be damaged, in three ways. **Class noise** flips a label with some
# probability. **Relevant noise** flips each relevant attribute, after the label was given, and
# **irrelevant noise** flips each irrelevant one. Test points stay clean. Noise can change the
# numbers $S_d$ and $\pi_d$, and nothing else in the argument. With 10% class noise, for instance,
# $\pi_d$ becomes $0.9\,\pi_d + 0.1\,(1 - \pi_d)$.
#
# <details><summary><b>How each noise changes the shells</b></summary>
#
# An example is drawn at a true place $u$, with the chance $P(u)$, and stored at a place $v$. Each
# attribute is flipped independently. If the rates are $\alpha$ for the $n$ relevant attributes and
# $\beta$ for the $l$ irrelevant ones, and the two places differ in $i$ and $j$ of those, then
#
# $$P(v \mid u) = \alpha^i (1 - \alpha)^{n - i}\; \beta^j (1 - \beta)^{l - j}$$
#
# The distance is measured to $v$, but the label came from $u$. So add up over every true place, and
# every stored place in the shell:
#
# $$S_d = \sum_{v \text{ at } d} \sum_u P(u)\, P(v \mid u) \qquad
# S_d\, \pi_d = \sum_{v \text{ at } d} \sum_{u \text{ positive}} P(u)\, P(v \mid u)$$
#
# With fair coins, every stored place is as likely as before, so $S_d$ does not change. The label
# does not depend on the irrelevant attributes, so $\beta$ drops out of $\pi_d$ too. Relevant noise
# mixes each place's label with those of its neighbours. Class noise comes last. A stored label is
# positive if it was positive and is kept, or was negative and is flipped, which gives the formula
# above.
#
# The examples are still independent, and that is all that the argument of section 3 needed.
#
# </details><br>
#
# For k-NN, ask which shell holds the $k$-th nearest example. Say that it is shell $d$, and that $a$
# examples are nearer than that, where $a < k$. In the picture, $k = 5$.

# %%
lesson.voters_figure()

# %% [markdown]
# Those $a$ vote, and $k - a$ more are picked from the shell. Adding up over every such case gives a
# formula for any $k$.
#
# <details><summary><b>The formula for k-NN</b> (optional, 8 minutes)</summary>
#
# Each voter is like a biased coin. One from the shell is positive with probability $\pi_d$, and a
# nearer one with probability $\pi_{<d}$, the positive share of all the inner shells together. So
# the number of positive votes is
#
# $$V = \text{Binomial}(a, \pi_{<d}) + \text{Binomial}(k - a, \pi_d)$$
#
# where Binomial$(a, \pi)$ counts the heads in $a$ tosses of such a coin. A fair coin settles a tied
# vote. Add up over all the cases:
#
# $$P(\text{k-NN answers positive at } x) = \sum_d \sum_{a < k} w(d, a)\,
# \Big[ P(V > k/2) + \tfrac12 P(V = k/2) \Big]$$
#
# The weight $w(d, a)$ is the chance of that case: exactly $a$ examples nearer than the shell, some number
# $b$ in it, enough to fill the other $k - a$ places, and the rest beyond.
#
# $$w(d, a) = \sum_{b = k - a}^{N - a} \frac{N!}{a!\, b!\, (N - a - b)!}\,
# (1 - T_d)^a\, S_d^b\, T_{d+1}^{N - a - b}$$
#
# </details><br>
#
# For $k = 1$ it is your formula, and the library does the rest. This is a **reconstruction**: the
# setting comes from Langley and Iba (1993) and Okamoto and Yugami (1997, 2000), but the derivation
# and all the results here are this course's own.
#
# Now we can answer the twelve students. The library calls $m$, $n$ and $l$ `threshold`, `relevant`
# and `irrelevant`.

# %%
for k in [1, 5]:
    accuracy = mc.theory.expected_accuracy(
        40, k=k, threshold=2, relevant=3, irrelevant=3, class_noise=0.1
    )
    print(f"{k}-NN: {accuracy:.2%}")

# %% [markdown]
# 5-NN is better, by a point and a half. No wonder that they could not agree. A formula this long
# deserves a test, so here it is against simulation, with 10% of all three noises. Each marker is the
# mean of 200 runs, with two standard errors on either side.

# %%
lesson.agreement_figure()

# %% [markdown]
# They agree: 13 of the 14 bars cover the exact value, about as many as should. Next we turn up each
# noise by itself, with 40 examples.

# %%
lesson.noises_figure()

# %% [markdown]
# With 50% class noise or relevant noise, the labels say nothing about the attributes, and both rules
# can only guess.
#
# Irrelevant noise does nothing at all: a fair coin, turned over at random, is still a fair coin. It
# does matter when the irrelevant attributes are mostly 0 or mostly 1. The arguments `q` and `p` set
# the chance of a 1 for the irrelevant and the relevant attributes, if you want to try.
#
# ### Challenge 1: the best k under noise
#
# Real experiments are dear, so these two challenges show nothing until you press *Try it*, and tries
# are few. Reason out a first guess, and let each result tell you where to look next.

# %%
from milcourse.lessons import average_case as lesson

lesson.best_k.widget()

# %%
### BEGIN SOLUTION
lesson.best_k.check(k_small=3, k_large=31, noise=0.2)
### END SOLUTION

# %% [markdown]
# Did you notice that 1-NN levels off at 80%? With endless data it copies a label from the test point
# itself, and one such label in five is wrong. A vote can get past that ceiling. The next figure holds
# $N$ still, and varies $k$.

# %%
lesson.k_figure()

# %% [markdown]
# For this $N$, one neighbour is best without noise, and 9 or 11 with it. With fewer examples, the
# best $k$ is smaller. More voters cancel more wrong labels, but they come from farther away. The
# peaks are broad, so a $k$ that is somewhat too large costs little. The saw teeth are real, and not
# sampling error: an even $k$ with a coin for ties is the same as sending one voter home at random,
# which leaves the odd $k$ below it with slightly worse voters.
#
# ## 5. The price of irrelevant attributes (minutes 62–70)
#
# Switch the noise off again, and keep the concept 2-of-3. Each irrelevant attribute doubles the
# space, and adds a random 0 or 1 to every distance. How many examples does it take to make up for
# that?

# %%
lesson.price_figure()

# %% [markdown]
# ### Challenge 2: pay for ten irrelevant attributes

# %%
from milcourse.lessons import average_case as lesson

lesson.price.widget()

# %%
### BEGIN SOLUTION
lesson.price.check(n_train=180, k=27)
### END SOLUTION

# %% [markdown]
# There was not one wrong label, and yet the data behaved as if it were noisy. Irrelevant attributes
# bring examples of the other class near by chance, and the remedy for noise works here too. Even so,
# the best $k$ needs over ten times the 13 examples that would do without them. If you can find the
# irrelevant attributes, drop them.
#
# ## 6. Any concept, and where k-NN fails (optional, 7 minutes)
#
# Your `exact_accuracy` never used the $m$-of-$n$ rule. It needed only distances and labels, so it
# works for any concept on a finite space. The library's general form is
# `mc.theory.finite_space_accuracy`, and it draws the curves below. *Parity* is positive when an odd
# number of the six switches are on. Add a concept of your own.

# %%
lesson.concepts_figure(
    {
        "first switch on": X[:, 0] == 1,
        "2-of-3": X[:, :3].sum(axis=1) >= 2,
        "first two differ": X[:, 0] != X[:, 1],
        "parity": X.sum(axis=1) % 2 == 1,
    }
)

# %% [markdown]
# On parity, more data can make things *worse*. With 64 examples 5-NN scores 13%, far below a coin.
# Every point at distance 1 has the other class, and at that $N$ most of the voters come from there.
# With 16 examples they come mostly from distance 2, and are right by accident. The limit is still
# 100%. But k-NN assumes that near things are alike, and where that is false, it is reliable only once it
# has seen nearly everything.
#
# ## 7. Real data, and where the theory fails (optional, 10 minutes)
#
# A data set is a finite space too. Here are 435 members of the US Congress of 1984, with their
# positions on 16 votes: for, against or neither. The class is their party. We first measure the
# learning curve of 1-NN in the usual way, by training on $N$ members and testing on all the others.

# %%
congress = mc.datasets.load_voting()
votes, republican = np.nan_to_num(congress.X, nan=2), congress.y == "republican"
distances = (votes[:, None] != votes).sum(axis=2)
sizes, rng = [5, 10, 20, 50, 100, 200, 400], np.random.RandomState(0)


def held_out_accuracy(N):
    train, test = np.split(rng.permutation(435), [N])  # the random order also breaks the ties
    closest = train[distances[np.ix_(test, train)].argmin(axis=1)]
    return np.mean(republican[closest] == republican[test])


measured = [np.mean([held_out_accuracy(N) for _ in range(300)]) for N in sizes]

# %% [markdown]
# Then we compute it, twice. The second time we put each member infinitely far from themselves, so
# that nobody is their own neighbour.

# %%
apart = np.where(np.eye(435), np.inf, distances)
lesson.congress_figure(
    sizes,
    as_given=mc.theory.finite_space_accuracy(sizes, k=1, distances=distances, concept=republican),
    left_out=mc.theory.finite_space_accuracy(sizes, k=1, distances=apart, concept=republican),
    measured=measured,
    baseline=np.mean(~republican),
)

# %% [markdown]
# The dashed curve promises 96.9% with 400 examples, and we measure 92.5%. Its arithmetic is
# perfect, but it answers another question. We told it that these 435 people are the whole world, and
# in that world the test member is often in the training set. With that ruled out, the curve is within
# a point of every measurement. It still cannot match exactly, because it draws with replacement and
# the experiment does not. For comparison, Aha, Kibler and Albert (1991) published 91.8% for 1-NN with
# 350 examples, over 50 random splits and with another rule for missing votes.
#
# So an average case is exact only for the world that you describe. On a real problem, nobody hands
# you that description. Use the theory to learn how a method behaves, and cross-validation to learn
# how it does on your data.
#
# ## Recap
#
# - The limit says where a learning curve ends, the worst case how low it could lie, and the average
#   case where to expect it.
# - From one test point, a training set is just counts and labels in shells. That turns an average
#   over all training sets into a short sum.
# - Simulation checks such a formula, but its error shrinks only with the square root of the runs.
# - Under noise the best $k$ tends to grow, with the noise and with $N$. An even $k$ did worse than the odd one below it.
# - The examples that 1-NN needs grow exponentially with the irrelevant attributes. A larger $k$ pays
#   much of that price.
# - The answers hold for one concept and one distribution. Parity reverses them.
#
# ## Questions to discuss
#
# Decide on your own answer before you open ours.
#
# **1.** With 20% class noise and endless data, 1-NN errs on 20% of our test points. For
# $\varepsilon^\ast = 0.2$, the upper Cover–Hart bound is 32%. What would have to change in our
# setting for 1-NN to err that often?
#
# <details><summary>Answer</summary>
#
# The test labels would have to be noisy too. Then 1-NN errs when exactly one of two labels is
# flipped: 2 × 0.2 × 0.8.
#
# </details><br>
#
# **2.** The twelve students could have pooled their results. Roughly how many students would it
# take to be confident that 5-NN is better? Why does it help that each tries both rules on the same
# data?
#
# <details><summary>Answer</summary>
#
# About 50 to 100, since the gap is 1.5 points and one student's difference varies by about 5.
# Pairing cancels the luck that both rules share.
#
# </details><br>
#
# **3.** What is the accuracy of k-NN on the box when $k = N$? What if the concept is 3-of-3/3?
#
# <details><summary>Answer</summary>
#
# It always answers with the training majority: 50% on the box, and nearly 87.5% on 3-of-3/3.
#
# </details><br>
#
# **4.** Which step of section 3 fails if each training example is a slightly altered copy of the
# one before it?
#
# <details><summary>Answer</summary>
#
# That all N are far away with chance Tᴺ, which needs independence. Near copies act like fewer
# examples.
#
# </details>
#
# ## Stretch task
#
# Lesson 01 showed that scaling matters. Make each irrelevant attribute of 2-of-3/6 count for less
# than 1 in the distance, and use `mc.theory.finite_space_accuracy` to plot the accuracy of 1-NN with 40
# examples against that weight. Predict the shape first: is it smooth? How small must the weight be
# to do no harm? Use multiples of 1/32, so that distances which ought to tie really do.
#
# ## References
#
# - Langley and Iba (1993). Average-case analysis of a nearest neighbor algorithm. *IJCAI*, 889–894.
# - Okamoto and Yugami (1997). An average-case analysis of the k-nearest neighbor classifier for noisy
#   domains. *IJCAI*.
# - Okamoto and Yugami (2000). Generalized average-case analyses of the nearest neighbor algorithm.
#   *ICML*, 695–702.
# - Cover and Hart (1967). Nearest neighbor pattern classification. *IEEE Transactions on Information
#   Theory* 13(1), 21–27. The limit.
# - Aha, Kibler and Albert (1991). Instance-based learning algorithms. *Machine Learning* 6, 37–66.
#   The published accuracy on the Congress data.

# %%
lesson.score(version=1)

# %% [markdown]
# **Next:** [09 · Your own bags](09_your_own_bags.ipynb)
