package io.snes.bench.solve;

import io.snes.Snes;
import io.snes.bench.problems.Catalogue;
import io.snes.bench.problems.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command that begins a search. */
@Command(name = "solve", description = "Solve a test function or an example.", sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class SolveCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "PROBLEM",
      completionCandidates = Names.class,
      description = "One of ${COMPLETION-CANDIDATES}.")
  String name;

  @Option(
      names = {"-n", "--size"},
      paramLabel = "N",
      description = "Variables; network units for pole-balancing; atoms for lennard-jones.")
  @Nullable Integer size;

  @Option(names = "--seed", paramLabel = "N", description = "Default: a random one, printed.")
  @Nullable Long seed;

  @Option(names = "--accelerated", description = "Add a global step size to the paper's update.")
  boolean accelerated;

  @Option(names = "--correlated", description = "Learn how the variables are coupled.")
  boolean correlated;

  @Option(names = "--sigma", paramLabel = "S", description = "Initial standard deviation.")
  @Nullable Double sigma;

  @Option(names = "--population", paramLabel = "N", description = "Candidates per generation.")
  @Nullable Integer population;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FOLDER",
      description = "A new or empty folder for the checkpoint, history, chart and best point.")
  @Nullable Path output;

  @Mixin RunOptions options;
  @Spec CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    Catalogue entry = Catalogue.named(name);
    ProblemId id = new ProblemId(entry, Objects.requireNonNullElse(size, entry.defaultSize()));
    Problem problem = entry.create(id.size());
    if (options.target == null) {
      options.target = problem.target();
    }
    // Building comes first, so that a bad option leaves no folder behind.
    Runner runner = new Runner(id, problem, search(problem), options, new History(), spec);
    try (SolveFolder folder = output == null ? null : SolveFolder.create(output, id)) {
      runner.run(folder);
    }
    return 0;
  }

  private Snes.Builder search(Problem problem) {
    Snes.Builder search = problem.search().get();
    if (seed != null) {
      search.seed(seed);
    }
    if (accelerated && correlated) {
      throw new IllegalArgumentException("--accelerated and --correlated are two modes; pick one");
    }
    if (correlated) {
      search.correlated();
    }
    if (accelerated) {
      search.accelerated();
    }
    if (sigma != null) {
      search.sigma(sigma);
    }
    if (population != null) {
      search.populationSize(population);
    }
    return search;
  }

  static final class Names implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Arrays.stream(Catalogue.values()).map(Catalogue::toString).iterator();
    }
  }
}
