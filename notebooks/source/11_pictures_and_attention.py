# %% [markdown]
# # 11 · Pictures and attention
#
# A pathologist looks at a slide of a billion pixels, and writes one word: *tumour*, or *none*. She does
# not say where. Hospitals have millions of such slides, and almost none with the place marked. Here is the
# same problem in miniature. What do the pictures in the top row have that the others lack? And could a
# program learn to point at it, if it is never shown where to look?

# %%
import numpy as np

import milcourse as mc
from milcourse.lessons import pictures as lesson

lesson.puzzle_figure()

# %% [markdown]
# Each picture in the top row has a 0 in it. You probably found that as MILD would: by looking for something
# that is in every positive picture and in no negative one. These pictures are **composed**. We scattered
# scikit-learn's handwritten digits among specks, so we know where every 0 is, and can mark the answers.
# The methods will see only the labels.
#
# **By the end of this lesson** you will be able to
#
# - turn pictures into bags, and get heat maps from their labels alone;
# - write attention, from the softmax to its training loop;
# - say what a heat map shows, and test whether it deserves your trust.
#
# It assumes MILD from lessons 06 and 07, pooling from lesson 10, and the chain rule. The core takes 70
# minutes.
#
# ## 1. A picture is a bag (minutes 0–11)
#
# Slide a small square window over the picture. Each place gives a **patch**, and the step from one place
# to the next is the **stride**. A patch's pixels, read out in one row, are an instance. The picture is
# the bag, and it is positive if at least one patch shows a 0.

# %%
lesson.patches_figure()

# %% [markdown]
# Our patches are 8 pixels wide, like a digit, and the stride is 2, so they overlap a good deal. The bag
# itself forgets where each patch was. That is its strength: a 0 is the same instance in any corner. But we
# keep the positions on the side, to draw the answer later.
#
# ### Exercise 1: patches and their positions
#
# A position is $(x, y)$, from the top left corner, with $y$ downwards. So a patch of side 2 in that
# corner has its centre at (1, 1).

# %%
def patches(picture, side, stride):
    """Two tables with a row for each whole patch of a 2-D picture: its pixels, and its centre.

    Patches, and the pixels within each, come in reading order: left to right, then down.
    """
    ### BEGIN SOLUTION
    height, width = picture.shape
    rows, centers = [], []
    for top in range(0, height - side + 1, stride):
        for left in range(0, width - side + 1, stride):
            rows.append(picture[top : top + side, left : left + side].ravel())
            centers.append([left + side / 2, top + side / 2])
    return np.array(rows), np.array(centers)
    ### END SOLUTION


lesson.patches.check(patches)

# %% [markdown]
# ## 2. Heat maps from labels alone (minutes 11–22)
#
# Now every method of this course works on pictures. We cut 200 training pictures with your function,
# and 200 test pictures that are made from other handwritten digits. Pixels all share one unit, so we do
# not scale them. MILD gets the first 100, and nothing but their labels.

# %%
train, test = lesson.scenes(200, seed=0), lesson.scenes(200, seed=0, new=True)
bags, new_bags = ([lesson.patches.function(p, 8, 2)[0] for p in part.pictures] for part in (train, test))
centers = lesson.patches.function(test.pictures[0], 8, 2)[1]

mild = mc.MILD("bag").fit(bags[:100], train.y[:100])
pooling = mc.PooledClassifier().fit(bags[:100], train.y[:100])
print(f"Mean pooling: {pooling.score(new_bags, test.y):.1%}   MILD: {mild.score(new_bags, test.y):.1%}")

# %% [markdown]
# With one or two good patches among 91, pooling is guessing, as lesson 10 foretold. MILD is right nine
# times in ten. (Section 6 repeats this on other pictures.) It struggled with a lone witness in lesson 10, but it has
# more bags here, and a 0 is the digit that varies least. And it can do more than say yes or no. `mc.instance_scores` gives a score to every patch.
# Paint each score at its patch's centre, and you have a **heat map**.

# %%
mild_scores = mc.instance_scores(mild, new_bags)
lesson.heat_figure(test.pictures, test.y, mild_scores)

# %% [markdown]
# The heat is on the 0s, and nobody ever told the model where a 0 was. At bag level, a patch's score is
# what a typical negative picture would score if that patch were added to it.
#
# Look at the lower row too. Every picture has a hottest patch, so every picture gets a suspected witness, even when
# there is nothing to find. These six maps share one scale of colours. Give each its own, as many
# programs do, and the negative ones would glow just as brightly.
#
# ### Challenge 1: hide the 0 in plain sight

# %%
from milcourse.lessons import pictures as lesson

lesson.hide.widget()

# %%
### BEGIN SOLUTION
lesson.hide.check(zero=(14, 9), one=(9, 9), seven=(19, 9))
### END SOLUTION

# %% [markdown]
# MILD is only as good as its distance, and a distance between raw pixels counts everything in the square.
# It would be better to *learn* which parts of a patch matter. That is the road that the field took.
#
# ## 3. Between the mean and the maximum (minutes 22–32)
#
# Suppose that a model gives each instance a score $s_j$. How should they become one score for the bag? The
# mean drowns a rare witness. The maximum is what "at least one" asks for, but it is hard to learn from:
# only the top instance counts, so only that one gets corrected. At the start of training, the top
# instance is a random one.
#
# We want something in between. The **softmax** turns any numbers $a_j$, which we will call *claims*, into positive weights that add up
# to 1, with the most weight on the largest:
#
# $$\alpha_j = \frac{\exp(a_j)}{\sum_k \exp(a_k)}$$
#
# Give it $a_j = \beta s_j$, and use its weights for a weighted mean. The **sharpness** $\beta$, whose inverse is
# called the *temperature*, then takes us from the mean, at $\beta = 0$, to the maximum, as $\beta$ grows:
#
# $$z = \sum_j \alpha_j s_j$$
#
# ### Exercise 2: a stable softmax
#
# A computer cannot hold $e^{1000}$, and your function will meet such numbers. But adding the same amount
# to every $a_j$ multiplies the top and the bottom of the fraction alike, and so changes nothing. Use that.

# %%
def softmax(claims):
    """The weights, from a 1-D array of any finite numbers."""
    ### BEGIN SOLUTION
    powers = np.exp(claims - claims.max())
    return powers / powers.sum()
    ### END SOLUTION


lesson.softmax.check(softmax)

# %%
from milcourse.lessons import pictures as lesson

lesson.Sharpness(softmax=lesson.softmax.function)

# %% [markdown]
# ## 4. Attention (minutes 32–58)
#
# Why should one number decide both *how much* an instance counts and *what* it says? **Attention** (Ilse,
# Tomczak and Welling, 2018) learns the two separately. In its smallest form it has two vectors, as long as
# an instance. With $w$, each instance $x_j$ makes a *claim* to be heard, and with $v$ it gives its *opinion*:
#
# $$a_j = w \cdot x_j, \qquad s_j = v \cdot x_j$$
#
# The softmax of the claims gives the weights $\alpha_j$. The weighted mean $z$ of the opinions gives the
# probability that the bag is positive:
#
# $$z = \sum_j \alpha_j s_j, \qquad p = \frac{1}{1 + e^{-z}}$$
#
# Here is a bag of three instances, with $w = (1, 0)$ and $v = (1, -1)$.

# %%
lesson.forward_figure()

# %% [markdown]
# The three opinions have a mean of 0. But the first instance makes the strongest claim and gets 0.79 of
# the weight, so $z$ is 1.36. We call each term $\alpha_j s_j$ that instance's **evidence**. With $w = 0$
# all weights are equal, and this is mean pooling. Training starts from there.
#
# ### Exercise 3: the forward pass

# %%
weigh = lesson.softmax.function


def forward(B, w, v):
    """The triple (alpha, s, z): an array of weights, an array of opinions, and one number."""
    ### BEGIN SOLUTION
    alpha, s = weigh(B @ w), B @ v
    return alpha, s, alpha @ s
    ### END SOLUTION


lesson.forward.check(forward)

# %% [markdown]
# ### Learning where to look
#
# We learn $w$ and $v$ by **gradient descent**: measure how wrong the model is on one bag, and move every
# number a little way in the direction that makes it less wrong. The measure is the *log loss*, $L = -\ln p$
# for a positive bag and $-\ln(1 - p)$ for a negative one. With the label $y$ as 1 or 0, its slopes are
#
# $$\frac{\partial L}{\partial v} = (p - y) \sum_j \alpha_j x_j, \qquad \frac{\partial L}{\partial w} = (p - y) \sum_j \alpha_j (s_j - z)\, x_j$$
#
# Read them for a positive bag, where $p - y$ is below 0 and we step *against* the slope. The first moves $v$
# towards whatever was attended to. The second moves $w$ towards the instances whose opinion is above the
# bag's own, $s_j > z$, and away from the rest. **Attend more to whatever spoke for the right answer.** It is
# MI-SVM's taking of turns, in small steps, and with no instance ever quite left out.
#
# <details><summary><b>Where the slopes come from</b></summary>
#
# For either label, $\partial L / \partial z = p - y$. An opinion enters $z$ only through its own term, so
# $\partial z / \partial s_j = \alpha_j$. A claim is subtler, because the weights add up to 1. Raising $a_j$
# raises its own weight at the rate $\alpha_j (1 - \alpha_j)$, and lowers each other weight at the rate
# $\alpha_j \alpha_k$. Multiply by the opinions and add up:
#
# $$\frac{\partial z}{\partial a_j} = \alpha_j s_j - \alpha_j \sum_k \alpha_k s_k = \alpha_j (s_j - z)$$
#
# Last, $s_j$ changes with $v$, and $a_j$ with $w$, at the rate $x_j$. The chain rule multiplies these
# together, and adds over $j$.
#
# </details><br>
#
# ### Exercise 4: a training step
#
# A step subtracts `rate` times each slope. `run_forward` is your `forward`.

# %%
run_forward = lesson.forward.function


def step(B, label, w, v, rate):
    """The pair (new w, new v), after one step on the bag B, whose label is 1 or 0."""
    ### BEGIN SOLUTION
    alpha, s, z = run_forward(B, w, v)
    error = 1 / (1 + np.exp(-z)) - label
    return w - rate * error * (alpha * (s - z)) @ B, v - rate * error * alpha @ B
    ### END SOLUTION


lesson.step.check(step)

# %% [markdown]
# ### Exercise 5: put it together
#
# Start with $w$ and $v$ at zero. Take a step on each training bag, in order: that is one **epoch**. After
# `n_epochs` of them, work out the evidence in the new bags.

# %%
run_forward, take_step = lesson.forward.function, lesson.step.function


def attend(bags, y, new_bags, n_epochs, rate):
    """A list with an array for each new bag: the evidence, alpha times s, of each instance."""
    ### BEGIN SOLUTION
    w = v = np.zeros(bags[0].shape[1])
    for _ in range(n_epochs):
        for B, label in zip(bags, y, strict=True):
            w, v = take_step(B, label, w, v, rate)
    return [alpha * s for alpha, s, _ in (run_forward(B, w, v) for B in new_bags)]
    ### END SOLUTION


lesson.attend.check(attend)

# %% [markdown]
# Gradient descent goes best on features whose mean is 0, so we subtract the mean training patch. We also
# add a feature that is always 1, which lets $v$ set a threshold. A picture is called positive if its evidence
# adds up to more than 0.

# %%
mean_patch = np.mean(bags, axis=(0, 1))


def ready(some_bags):
    return [np.column_stack([B - mean_patch, np.ones(len(B))]) for B in some_bags]


evidence = lesson.attend.function(ready(bags), train.y, ready(new_bags), 12, 0.2)
library = mc.AttentionMIL(random_state=0).fit(bags, train.y)
print(f"Yours: {np.mean((np.sum(evidence, axis=1) > 0) == test.y):.0%}")
print(f"The library's: {library.score(new_bags, test.y):.0%}")
lesson.heat_figure(test.pictures, test.y, evidence)

# %% [markdown]
# From two vectors of zeros and 200 labels, your few lines have found most of the 0s, though the first of these pictures
# has little heat. The library's `AttentionMIL`
# is the same idea with more layers, as in the paper: it first turns each patch into 32 learnt features, and
# takes claims and opinions from those. That lets it know more than one look of a 0.
#
# Your $w$ has a number for each pixel of a patch, so we can look at it as a picture.

# %%
lesson.epochs_figure(ready(bags), train.y, train.pictures, 0.2)

# %% [markdown]
# At the start, attention is spread evenly. Unseen here, the opinions improve a little, which gives $w$ something to
# follow, which sharpens the opinions. In the end $w$ asks for ink on both sides of an empty
# stripe: the hole of a 0.
#
# ## 5. What a heat map does not show (minutes 58–70)
#
# Papers often publish the weights $\alpha$ as their heat map. Compare them with the evidence.

# %%
weights = library.attention(new_bags[:2])
lesson.evidence_figure(test.pictures, weights, mc.instance_scores(library, new_bags[:2]))

# %% [markdown]
# **Attention is not evidence.** The weights add up to 1 in every picture, so the negative one has its hot
# spots too. They mark where the model *looked*, and what it saw there may have been a reason to say no. The
# evidence has a sign, and adds up to the verdict. That is why `mc.instance_scores` gives the evidence.
#
# Even a true account of the model's reasons can mislead. Imagine a lab where someone has drawn a box on
# the pictures in which they found something, as pathologists do with a pen. The lab trains MILD on its
# archive, tests it on more of its archive, and checks the heat maps by eye. Then the model goes into use,
# on fresh pictures that nobody has marked.
#
# ### Challenge 2: right for the wrong reason
#
# Plant a shortcut that the lab will not notice.

# %%
from milcourse.lessons import pictures as lesson

lesson.shortcut.widget()

# %%
### BEGIN SOLUTION
lesson.shortcut.check(offset=(0, 0), positives=100, negatives=0)
### END SOLUTION

# %% [markdown]
# The heat is on the 0, and the model has never learnt what a 0 is. A heat map says *where* the model looked,
# and not *what it saw* there. The test that catches this is the one that the widget made: **change the
# picture, and see whether the answer changes**. Take the mark away. Take the 0 away, and leave the mark. Try
# pictures from another lab.
#
# ## 6. Judging heat maps (optional, 10 minutes)
#
# Six pretty maps prove little, since someone chose the six. If the true places are known for some *test*
# pictures, we can count. In the **pointing game**, a map scores a hit if its hottest patch is on the target.
#
# ### Exercise 6: the pointing game

# %%
def pointing(scores, centers, targets, radius):
    """The share of pictures whose hottest patch has its centre at most radius from the target.

    scores has a row for each picture, with no ties. centers has an (x, y) for each patch, and
    targets an (x, y) for each picture.
    """
    ### BEGIN SOLUTION
    misses = np.linalg.norm(centers[scores.argmax(axis=1)] - targets, axis=1)
    return np.mean(misses <= radius)
    ### END SOLUTION


lesson.pointing.check(pointing)

# %%
maps = {
    "Random scores": np.random.RandomState(0).rand(200, len(centers)),
    "Your attention": evidence,
    "The library's": mc.instance_scores(library, new_bags),
    "MILD": mild_scores,
}
for name, scores in maps.items():
    hits = lesson.pointing.function(np.array(scores)[test.y == 1], centers, test.targets[test.y == 1], 3)
    print(f"{name:15} {hits:4.0%} ± {100 * np.sqrt(hits * (1 - hits) / 100):.0f}")

# %% [markdown]
# A score like this needs its baseline too, and that is the first line. Remember that the boxed model of
# challenge 2 won this game.
#
# That was one set of pictures. Which method is really the better? We train them all on four fresh
# sets of each size. This takes about ten seconds.

# %% tags=["nbval-ignore-output"]
from milcourse.teaching import progress_bar


def trial(n_pictures, seed):
    data = lesson.scenes(n_pictures, seed)
    own = [lesson.patches.function(picture, 8, 2)[0] for picture in data.pictures]
    models = {"Pooling": mc.PooledClassifier(), "MILD": mc.MILD("bag"), "Attention": mc.AttentionMIL(random_state=seed)}
    scores = {name: model.fit(own, data.y).score(new_bags, test.y) for name, model in models.items()}
    found = lesson.attend.function(ready(own), data.y, ready(new_bags), 12, 0.2)
    return scores | {"Yours": np.mean((np.sum(found, axis=1) > 0) == test.y)}


study = {n: [trial(n, seed) for seed in range(1, 5)] for n in progress_bar([20, 50, 150])}

# %%
lesson.sizes_figure(study)

# %% [markdown]
# Pooling never learns. With 20 pictures, nothing has much to go on. With 150, MILD and the library's
# attention both work, and your two vectors trail them. MILD and attention are close here, and
# the real difference is their cost. MILD measures each patch of a positive picture against every patch,
# so ten times the pictures take a hundred times as long. An epoch of attention visits each
# picture once, so it takes only ten times as long.
#
# The start matters too. On real microscope pictures of blood, with a few witnesses among
# hundreds of patches, an attention network that starts from even weights often never finds them. So the library's
# starts from a guess at the witnesses, as its MI-SVM does. `docs/results.md` has the figures.

# %% [markdown]
# ## 7. Whole slides today (optional, 3 minutes)
#
# A scanned slide is about 100,000 pixels wide, and its usual recipe is the one that you have just written:
#
# 1. Cut the tissue into some ten thousand patches.
# 2. Turn each into a row of features, by a large network that was trained beforehand on other slides.
# 3. Train attention on those bags, from one label for each slide.
# 4. Test on other patients, and on other hospitals.
#
# Step 2 is the great change since MILD. Learnt features forgive the shifts and the clutter that defeated
# raw pixels in challenge 1. They are usually saved as one `.h5` file for each slide, and `read_bags` reads a
# folder of those. Campanella and his colleagues (2019) trained on tens of thousands of slides with no marks
# at all, using the maximum. Lu and his colleagues (2021) did with far fewer, using attention.
#
# ## 8. Your own pictures (optional, 10 minutes)
#
# You need a folder of pictures, and a sheet with two columns: each file's name, and its label. Forty
# pictures of each class is a fair start. Make a patch about twice as wide as the thing that you seek. Until
# you change the first four lines, the cell uses pictures of pink discs that we drew.
# The positive ones have a small violet disc too.

# %% tags=["nbval-ignore-output"]
FOLDER = lesson.example_folder()  # or a path in quotes, such as "my pictures"
LABELS = f"{FOLDER}/labels.csv"
POSITIVE = 1  # the label of the pictures that have the thing; text needs quotes
PATCH = 18  # in pixels

from milcourse.experiments import compare

data = mc.datasets.read_image_bags(FOLDER, LABELS, patch=PATCH)
methods = {"Mean pooling": mc.PooledClassifier(), "MILD": mc.MILD("bag")}
result = compare(
    data.bags, data.y, methods, pos_label=POSITIVE, groups=data.groups, scoring="roc_auc", n_splits=5, n_repeats=1
)

# %%
from sklearn.pipeline import make_pipeline

print(result)
is_positive = np.array([label == POSITIVE for label in data.y])
shown = [*np.flatnonzero(is_positive)[:2], *np.flatnonzero(~is_positive)[:2]]
rest = [at for at in range(len(data.y)) if at not in shown]
model = make_pipeline(mc.BagScaler(), mc.MILD("bag")).fit([data.bags[at] for at in rest], is_positive[rest])
lesson.folder_figure(data, model, shown)

# %% [markdown]
# The score is the AUC: the chance that a random positive picture is ranked above a random negative one. The
# four pictures were kept out of training. In each, yellow and red mark high scores, and the ring the witness.
# By default, `read_image_bags` describes colour and texture in rings
# around a patch's centre, which suits spots and stains, and not shapes. For those, pass your own function as
# `features=`. If several pictures come from one patient, give the sheet the headings `bag`, `label` and `group`.
#
# ## Recap
#
# - A picture is a bag of patches. Instance scores, drawn at the patches' positions, are a heat map.
# - The softmax runs from the mean to the maximum. Subtract the largest number first.
# - Attention is a weighted mean whose weights are learnt. It attends more to what spoke for the right answer.
# - The weights show where the model looked. The evidence shows what counted, and which way.
# - A heat map can be in the right place for the wrong reason. Change the picture to find out.
#
# ## Questions to discuss
#
# Decide on your own answer before you open ours.
#
# **1.** A picture is positive if it has a 3 *to the left of* a 7. Can any method of this lesson learn that?
#
# <details><summary>Answer</summary>
#
# Only where one patch holds both. A bag has no order, and the positions are not among the features.
# Newer models give each patch its position, and let patches attend to each other.
#
# </details><br>
#
# **2.** You halve the stride. What happens to the size of a bag, to the witness rate, and to MILD's time?
#
# <details><summary>Answer</summary>
#
# A bag grows about four times, and so do its witnesses, so the rate stays. MILD takes about 16 times as
# long. In return, some patch is better centred on each 0.
#
# </details><br>
#
# **3.** A picture has five 0s, and attention puts nearly all its weight on one. Is the model wrong?
#
# <details><summary>Answer</summary>
#
# No. One is enough for the label, so nothing in training asks it to find the rest. A cold patch has not
# been declared healthy.
#
# </details><br>
#
# **4.** Why does $w$ not move at all in the very first step?
#
# <details><summary>Answer</summary>
#
# With $v = 0$, every opinion is 0 and so is $z$. No instance spoke better than another, so there is nobody
# to attend to yet.
#
# </details>
#
# ## Stretch task
#
# Check your gradient as the library's tests do. Move one number of $w$ by $10^{-6}$, and see whether the loss
# changes by that much times your slope. Then tie the claims to the opinions, $w = \beta v$, and train $v$
# alone, for a few values of $\beta$. Does a sharp or a gentle softmax learn sooner? Use several seeds.
#
# ## References
#
# - Ilse, Tomczak and Welling (2018). Attention-based deep multiple instance learning. ICML.
# - Campanella and others (2019). Clinical-grade computational pathology using weakly supervised deep learning on
#   whole slide images. *Nature Medicine* 25, 1301–1309.
# - Lu and others (2021). Data-efficient and weakly supervised computational pathology on whole-slide images.
#   *Nature Biomedical Engineering* 5, 555–570.
# - Geirhos and others (2020). Shortcut learning in deep neural networks. *Nature Machine Intelligence* 2, 665–673.

# %%
lesson.score(version=1)

# %% [markdown]
# That is the end of the course. You began with one nearest neighbour, and can now find the part of a picture
# that explains its label.
#
# **Next:** your own data, with [09 · Your own bags](09_your_own_bags.ipynb) as the guide. The map of the course
# is in [00 · Start here](00_start.ipynb).
