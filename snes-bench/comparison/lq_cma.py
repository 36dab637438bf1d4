"""Prints the median evaluations to target of correlated() and of lq-CMA-ES on smooth problems.

Needs snes.jar and pycma. Set OMP_NUM_THREADS=1. The arguments are the numbers of variables.
"""

import math
import statistics
import subprocess
import sys
from pathlib import Path

import cma

HERE = Path(__file__).resolve().parent
SEEDS = (1, 2, 3)
EVALUATIONS_PER_VARIABLE = 500
PROBLEMS = {
    "Landscape": "ELLIPSOID ROSENBROCK DIFFERENT_POWERS BENT_CIGAR LOG_COSH ZAKHAROV EXPONENTIALS",
    "Scalable": "DEBLURRING TRAJECTORY MEMBRANE LOGISTIC BROYDEN POWELL",
}


def ask(server, *words):
    print(*words, file=server.stdin, flush=True)
    return [float(word) for word in server.stdout.readline().split()]


def run_lq_cma(server, d, seed, sigma, target, budget):
    values = []

    def objective(point):
        values.extend(ask(server, *point))
        return values[-1]

    def is_over(_):
        return min(values) <= target or len(values) >= budget

    options = {"seed": seed, "verbose": -9, "termination_callback": lambda es: values and is_over(es)}
    cma.fmin_lq_surr2(objective, [0.0] * d, sigma, options, restarts=9)
    hits = (count for count, value in enumerate(values[:budget], 1) if value <= target)
    return next(hits, math.inf)


def compare(server, family, name, d):
    budget = EVALUATIONS_PER_VARIABLE * d
    ours, theirs = [], []
    for seed in SEEDS:
        sigma, target, evaluations = ask(server, family, name, d, seed, budget)
        ours.append(evaluations)
        theirs.append(run_lq_cma(server, d, seed, sigma, target, budget))
    print(name.lower(), d, statistics.median(ours), statistics.median(theirs), sep=",", flush=True)


def main():
    command = ["java", "-cp", HERE.parent / "target/snes.jar", HERE / "Serve.java"]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as server:
        print("problem,size,correlated,lq-CMA-ES")
        for d in map(int, sys.argv[1:]):
            for family, names in PROBLEMS.items():
                for name in names.split():
                    compare(server, family, name, d)


if __name__ == "__main__":
    main()
