"""Prints the median best value of tune and of Optuna after 30, 100, 300 and 1,000 calls.

Needs perl, cc, snes-cli.jar, and Optuna. See --help for how to run a part of it.
"""

import argparse
import csv
import math
import statistics
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROGRAMS = ("fit", "network", "boost", "control", "descent")
BUDGETS = (30, 100, 300, 1000)


def rows(file):
    with open(file, newline="") as lines:
        return list(csv.DictReader(lines))


def command_of(program, build):
    if program == "fit":
        return ["perl", str(HERE / "fit.pl")]
    binary = f"{build}/{program}"
    subprocess.run(["cc", "-O2", "-o", binary, HERE / f"{program}.c", "-lm"], check=True)
    return [binary]


def run_tune(command, file, seed, calls):
    with tempfile.TemporaryDirectory() as folder:
        tune = ["java", "-jar", HERE.parent / "target/snes-cli.jar", "tune", "--vars", file]
        options = [f"--seed={seed}", f"--max-evaluations={calls}", f"--output={folder}"]
        names = ["{" + row["name"] + "}" for row in rows(file)]
        subprocess.run(tune + options + command + names, check=True, stdout=subprocess.DEVNULL)
        return [float(row["value"] or "inf") for row in rows(Path(folder, "evaluations.csv"))]


def run_optuna(command, file, seed, calls):
    import optuna

    def suggest(trial, row):
        if row.get("choices"):
            return trial.suggest_categorical(row["name"], row["choices"].split(","))
        log = "log" in row["type"]
        if "int" in row["type"]:
            return trial.suggest_int(row["name"], int(row["min"]), int(row["max"]), log=log)
        return trial.suggest_float(row["name"], float(row["min"]), float(row["max"]), log=log)

    def objective(trial):
        arguments = [str(suggest(trial, row)) for row in variables]
        output = subprocess.run(command + arguments, capture_output=True, text=True).stdout
        value = float(output or "inf")
        return value if math.isfinite(value) else math.inf

    variables = rows(file)
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed))
    study.optimize(objective, calls)
    return [trial.value for trial in study.trials]


def main():
    optimisers = {"tune": run_tune, "optuna": run_optuna}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--optimisers", nargs="+", choices=optimisers, default=list(optimisers))
    parser.add_argument("--programs", nargs="+", choices=PROGRAMS, default=PROGRAMS)
    parser.add_argument("--seeds", type=int, default=7, help="seeds that run to 300 calls")
    parser.add_argument("--long-seeds", type=int, default=3, help="those that go on to 1,000")
    options = parser.parse_args()
    lengths = [1000 if k < options.long_seeds else 300 for k in range(options.seeds)]
    with tempfile.TemporaryDirectory() as build:
        for program in options.programs:
            command, file = command_of(program, build), HERE / f"{program}.csv"
            for name in options.optimisers:
                runs = [optimisers[name](command, file, k + 1, n) for k, n in enumerate(lengths)]
                bests = [[min(run[:b]) for run, n in zip(runs, lengths) if n >= b] for b in BUDGETS]
                medians = [f"{statistics.median(best):.4g}" for best in bests if best]
                print(program, name, *medians, flush=True)


if __name__ == "__main__":
    main()
