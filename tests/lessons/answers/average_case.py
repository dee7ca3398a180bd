import math


def _distance(a, b):
    return sum(u != v for u, v in zip(a, b, strict=True))


def concept(X, m, n):
    return [list(row[:n]).count(1) >= m for row in X]


def one_run(X_train, y_train, X_test, y_test):
    total = 0
    for x, truth in zip(X_test, y_test, strict=True):
        least = min(_distance(x, row) for row in X_train)
        tied = [y_train[at] for at, row in enumerate(X_train) if _distance(x, row) == least]
        total += tied.count(truth) / len(tied)
    return total / len(y_test)


def shells(x, X, y):
    labels = [[] for _ in range(len(x) + 1)]
    for row, label in zip(X, y, strict=True):
        labels[_distance(x, row)].append(label)
    return [[len(s) / len(X) for s in labels], [sum(s) / len(s) for s in labels]]


def nearest_at(size, N):
    return [(1 - sum(size[:d])) ** N - (1 - sum(size[: d + 1])) ** N for d in range(len(size))]


def exact_accuracy(X, y, N):
    total = 0
    for x, truth in zip(X, y, strict=True):
        size, agreeing = shells(x, X, y == truth)
        total += math.fsum(a * b for a, b in zip(nearest_at(size, N), agreeing, strict=True))
    return total / len(X)
