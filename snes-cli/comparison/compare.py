"""Prints the median best value of tune, Optuna and pycma after 100, 300 and 1,000 calls.

Needs perl, cc, snes-cli.jar, and `pip install optuna cma`. Arguments name the optimisers to run.
"""

import csv
import math
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import cma
import optuna

HERE = Path(__file__).resolve().parent
BUDGETS = (100, 300, 1000)
SEEDS = range(1, 22)


def rows(file):
    with open(file, newline="") as lines:
        return list(csv.DictReader(lines))


def call(command, setting):
    arguments = [str(value) for value in setting]
    output = subprocess.run(command + arguments, capture_output=True, text=True).stdout
    value = float(output or "inf")
    return value if math.isfinite(value) else math.inf


def run_tune(command, file, seed):
    with tempfile.TemporaryDirectory() as folder:
        tune = ["java", "-jar", HERE.parent / "target/snes-cli.jar", "tune", "--vars", file]
        options = [f"--seed={seed}", f"--max-evaluations={BUDGETS[-1]}", f"--output={folder}"]
        names = ["{" + row["name"] + "}" for row in rows(file)]
        subprocess.run(tune + options + command + names, check=True, stdout=subprocess.DEVNULL)
        return [float(row["value"] or "inf") for row in rows(Path(folder, "evaluations.csv"))]


def run_optuna(command, file, seed):
    def suggest(trial, row):
        if row.get("choices"):
            return trial.suggest_categorical(row["name"], row["choices"].split(","))
        log = "log" in row["type"]
        if "int" in row["type"]:
            return trial.suggest_int(row["name"], int(row["min"]), int(row["max"]), log=log)
        return trial.suggest_float(row["name"], float(row["min"]), float(row["max"]), log=log)

    variables = rows(file)
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed))
    study.optimize(lambda t: call(command, [suggest(t, row) for row in variables]), BUDGETS[-1])
    return [trial.value for trial in study.trials]


def run_pycma(command, file, seed):
    """Searches the unit cube from its middle, with sigma 1/6 and restarts, as tune does."""

    def decode(share, row):
        if row.get("choices"):
            choices = row["choices"].split(",")
            return choices[min(int(share * len(choices)), len(choices) - 1)]
        low, high = float(row["min"]), float(row["max"])
        value = low * (high / low) ** share if "log" in row["type"] else low + share * (high - low)
        return round(value) if "int" in row["type"] else value

    def objective(point):
        values.append(call(command, map(decode, point, variables)))
        return min(values[-1], 1e300)

    variables, values = rows(file), []
    options = {"bounds": [0, 1], "seed": seed, "maxfevals": BUDGETS[-1], "verbose": -9}
    cma.fmin2(objective, [0.5] * len(variables), 1 / 6, options, restarts=9)
    return values


def main():
    optimisers = {"tune": run_tune, "optuna": run_optuna, "pycma": run_pycma}
    with tempfile.TemporaryDirectory() as build:
        network = f"{build}/network"
        subprocess.run(["cc", "-O2", "-o", network, HERE / "network.c", "-lm"], check=True)
        for program, command in ("fit", ["perl", str(HERE / "fit.pl")]), ("network", [network]):
            for name in sys.argv[1:] or optimisers:
                runs = [optimisers[name](command, HERE / f"{program}.csv", s) for s in SEEDS]
                medians = [statistics.median(min(run[:n]) for run in runs) for n in BUDGETS]
                print(program, name, *(f"{median:.3g}" for median in medians), flush=True)


if __name__ == "__main__":
    main()
