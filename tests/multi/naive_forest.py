"""A plain twin of the forest's kernels, which counts every share. It imports no milcourse."""

import math

import numpy as np


def says_yes(bag, feature, v, r):
    return sum(row[feature] <= v for row in bag) > r * len(bag)


def entropy(labels, weight):
    masses = weight * sum(labels), len(labels) - sum(labels)
    return -sum(mass * math.log(mass / sum(masses)) for mass in masses if mass)


def shuffled_features(n_features, rng):
    order = list(range(n_features))
    for at in list(range(n_features)) * 10:
        other = at + int(rng.random() * (n_features - at))
        order[at], order[other] = order[other], order[at]
        yield order[at]


def best_question(bags, labels, weight, n_features, n_questions, rng):
    tried, n_varying = [], 0
    for feature in shuffled_features(bags[0].shape[1], rng):
        values = [row[feature] for bag in bags for row in bag]
        if min(values) == max(values):
            continue
        for _ in range(n_questions):
            v = min(values) + (max(values) - min(values)) * rng.random()
            r = np.clip(1.5 * rng.random() - 0.25, 0, 1 - 1e-9)
            answers = np.array([says_yes(bag, feature, v, r) for bag in bags])
            if answers.any() and not answers.all():
                left = entropy(labels[answers], weight) + entropy(labels[~answers], weight)
                tried.append((round(left, 8), len(tried), (feature, v, r)))
        n_varying += 1
        if n_varying >= n_features and tried:
            return min(tried)[2]
    return min(tried)[2] if tried else None


def grow(bags, labels, n_features, n_questions, seed):
    """The root: a dict with its share and, unless it is a leaf, its question and children."""
    rng, weight = np.random.default_rng(seed), np.sum(labels == 0) / np.sum(labels)
    nodes = [{"members": np.arange(len(bags))}]
    for node in nodes:  # which grows meanwhile
        own, own_labels = [bags[at] for at in node["members"]], labels[node["members"]]
        node["share"] = own_labels.mean()
        if 0 < node["share"] < 1 and (
            question := best_question(own, own_labels, weight, n_features, n_questions, rng)
        ):
            answers = np.array([says_yes(bag, *question) for bag in own])
            node["question"] = question
            for answer in True, False:
                node[answer] = {"members": node["members"][answers == answer]}
                nodes.append(node[answer])
    return nodes[0]


def descend(node, bag):
    """The share in the bag's leaf, and the credit of each of its rows."""
    if "question" not in node:
        return node["share"], np.zeros(len(bag))
    feature, v, _ = node["question"]
    answer = bool(says_yes(bag, *node["question"]))
    agree = (bag[:, feature] <= v) == answer
    share, credits = descend(node[answer], bag)
    return share, credits + agree / agree.sum() * (node[answer]["share"] - node["share"])
