import math

from milcourse.lessons.rivals import fit_svm

UNSTEADY_CELLS = ["from milcourse.experiments import default_estimators"]


def pool(bags, how):
    rows = []
    for bag in bags:
        columns = list(zip(*bag, strict=True))
        means = [sum(column) / len(column) for column in columns]
        rows.append(means if how == "mean" else [*map(min, columns), *map(max, columns)])
    return rows


def set_kernel(A, B, gamma):
    sums = [
        sum(math.exp(-gamma * math.dist(a, b) ** 2) for a in first for b in second)
        for first, second in [(A, B), (A, A), (B, B)]
    ]
    return sums[0] / math.sqrt(sums[1]) / math.sqrt(sums[2])


def one_round(stand_ins, positive_bags, negatives):
    svm = fit_svm(stand_ins, negatives)
    return [max(bag, key=lambda x: svm.decision_function([x])[0]) for bag in positive_bags]


def mi_svm(bags, y, new_bags):
    positive_bags = [bag for at, bag in enumerate(bags) if y[at]]
    negatives = [x for at, bag in enumerate(bags) if not y[at] for x in bag]
    stand_ins = pool(positive_bags, "mean")
    for _ in range(10):
        stand_ins = one_round(stand_ins, positive_bags, negatives)
    svm = fit_svm(stand_ins, negatives)
    return stand_ins, [any(svm.predict(bag)) for bag in new_bags]


def deal(patients, n_folds):
    folds = {}
    for patient in patients:
        folds.setdefault(patient, len(folds) % n_folds)
    return [folds[patient] for patient in patients]


def ask(bags, f, v, r):
    return [sorted(row[f] for row in bag)[math.floor(r * len(bag))] <= v for bag in bags]
