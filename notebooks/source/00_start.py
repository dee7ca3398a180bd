# %% [markdown]
# # 00 · Start here
#
# Click on the code cell below and press **Shift+Enter**. That runs it and moves on to the next
# cell. Work down the page in the same way.

# %%
import numpy as np

import milcourse as mc
from milcourse.lessons import start as lesson

lesson.puzzle_figure()

# %% [markdown]
# Is the star a triangle or a disc?
#
# You probably said "triangle", and needed no model of triangles to say it. You looked at what lay
# nearby. This course takes that one idea as far as it will go: to methods that forget all but a few
# of their examples, and then to problems in which nobody can tell you the label of any single
# example, only of a whole *bag* of them.
#
# **In this lesson** you will check that your machine is ready, and learn how exercises and
# challenges work. It assumes Python and a little NumPy, and takes 15 minutes.
#
# ## 1. Does this machine work? (minutes 0–3)
#
# The next cell loads some real data, 92 molecules, and measures the distance between every two of
# them. The first run on a new machine takes several seconds, while the library compiles its fast
# loops. Later runs are quick.

# %%
musk = mc.datasets.load_musk1()
distances = mc.bag_distances(musk.bags)
print(f"Ready: {distances.size:,} distances between {len(musk.bags)} molecules.")

# %% [markdown]
# If you see "Ready", all is well. If you see an error, run `milcourse doctor` in a terminal
# (`python3 run.py doctor` in a clone). It finds the cause and tells you the remedy.
#
# ## 2. NumPy in four moves (minutes 3–7)
#
# A data set is a 2-D array, with one row for each example and one column for each feature. Four
# moves do nearly all the work in this course. Guess what each cell will print before you run it.
#
# **Broadcasting.** Subtract one row from a table, and NumPy subtracts it from every row.

# %%
X = np.array([[1, 1], [5, 4], [2, 3]])
query = np.array([2, 2])
print(X - query)

# %% [markdown]
# **Reducing along an axis.** `axis=1` runs along each row, and leaves one number per row. `axis=0`
# runs down each column. With no `axis`, the whole array becomes one number, which is what you want
# for a single row. `min`, `max` and `mean` work like `sum`.

# %%
squares = ((X - query) ** 2).sum(axis=1)
print(squares)

# %% [markdown]
# **Asking where.** `argmin` gives the position of the smallest value. `argsort` gives all the
# positions, from the smallest value to the largest.

# %%
print(squares.argmin(), squares.argsort())

# %% [markdown]
# **Choosing.** A comparison gives a *mask* of `True` and `False`. A mask, or a list of positions,
# picks values out of an array. `True` counts as 1, so the sum of a mask is a count.

# %%
y = np.array([0, 0, 1])
near = squares <= 2
print(near, y[near], near.sum())

# %% [markdown]
# ## 3. A coding exercise (minutes 7–11)
#
# "Nearby" needs a measure. Ours is the straight-line, or *Euclidean*, distance. Take the difference
# in each feature, square the differences, add them up, and take the root:
#
# $$\lVert a - b \rVert = \sqrt{\sum_f (a_f - b_f)^2}$$

# %%
lesson.distance_figure()

# %% [markdown]
# ### Exercise: the distance between two points
#
# Complete the function, for points with any number of features, and run the cell. Its last line
# tries your function on several cases, and answers *not attempted*, *crashed*, *wrong* or *right*.
#
# Get it wrong on purpose once: leave out the square root, and read what the check says. You can try
# as often as you like.

# %%
def distance(a, b):
    """The Euclidean distance between the 1-D arrays a and b."""
    ### BEGIN SOLUTION
    return np.sqrt(np.sum((a - b) ** 2))
    ### END SOLUTION


lesson.distance.check(distance)

# %% [markdown]
# Every exercise has hints. Each run of the next cell shows one more. As a last resort, change
# `hint` to `solution`.

# %%
lesson.distance.hint()

# %% [markdown]
# If your code loops for ever, press the ■ button in the toolbar. The check stops and says so.
#
# ## 4. A challenge (minutes 11–13)
#
# A *widget* is a picture with controls. It first asks for a prediction. Commit to one: it is not
# marked, and a surprise is the quickest way to learn. A *challenge* is a widget with a goal.
#
# ### Challenge: lasso the triangles
#
# Drag the star to move the centre, and the circle's edge to change the radius. Point at a disc or a
# triangle to see its distance. On a keyboard, Tab reaches each handle, the arrow keys move it (five
# steps with Shift), and Escape leaves the widget. Once your `distance` has passed its check, the
# widget runs on it.

# %%
from milcourse.lessons import start as lesson

lesson.lasso.widget(distance=lesson.distance.function)

# %% [markdown]
# When you have reached the goal, run the next cell. It writes your winning answer into itself. A
# widget forgets its settings when Python stops, but that line keeps your answer, and your mark.

# %%
### BEGIN SOLUTION
lesson.lasso.check(center=(7.5, 2.5), radius=1.5)
### END SOLUTION

# %% [markdown]
# Remember this circle. In lesson 06 a method called MILD finds such a centre and radius by itself,
# without being told which points are the triangles.
#
# Two things to know before you go on:
#
# - **A widget with no controls** is only a stored picture, and says so. Run its cell to wake it.
# - **When you come back to a notebook**, Python has forgotten everything, though the page looks the
#   same. Choose *Run → Run All Cells*. That is always safe, even with exercises still unsolved.
#
# ## 5. The course (minutes 13–15)
#
# Each of the other lessons is a 90-minute lab. Take them in order, or follow the arrows.

# %%
lesson.course_map()

# %% [markdown]
# | Lesson | The question that it answers |
# |:--|:--|
# | [01 · The nearest-neighbour rule](01_nearest_neighbour.ipynb) | How good can a learner be that only remembers? |
# | [02 · Instance-based learning](02_instance_based_learning.ipynb) | Which examples are worth keeping, when some are wrong? |
# | [03 · Bags and Hausdorff distances](03_bags_and_hausdorff.ipynb) | How far apart are two *sets* of points? |
# | [04 · Citation- and Bayesian-KNN](04_citation_and_bayesian_knn.ipynb) | Why does the majority of a bag's neighbours mislead? |
# | [05 · Voting subclassifiers](05_voting_subclassifiers.ipynb) | Can a handful of examples stand in for a million? |
# | [06 · MILD](06_mild.ipynb) | Which instance made the bag positive? |
# | [07 · MILD in practice](07_mild_in_practice.ipynb) | Which method survives wrong labels, and what makes a contest fair? |
# | [08 · Average-case analysis](08_average_case.ipynb) | Exactly how accurate will k-NN be, before we run it? |
# | [09 · Your own bags](09_your_own_bags.ipynb) | What do these methods find in your data? |
# | [10 · Rivals](10_rivals.ipynb) | When does a clever method beat two lines? |
# | [11 · Pictures and attention](11_pictures_and_attention.ipynb) | Can a program point at what it was never shown? |
#
# Each lesson explains a term or a symbol when it first appears. If you forget one, look it up in the
# [glossary](glossary.md), which is in the same folder as the lessons.
#
# ## Your score
#
# Every lesson ends with your score. Press **Ctrl+S** (**Cmd+S** on a Mac) to save your work.

# %%
lesson.score(version=1)

# %% [markdown]
# **Next:** [01 · The nearest-neighbour rule](01_nearest_neighbour.ipynb)
