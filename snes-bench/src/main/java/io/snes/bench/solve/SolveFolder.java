package io.snes.bench.solve;

import io.snes.Snes;
import io.snes.cli.output.Folders;
import io.snes.cli.output.RunFolder;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** The files of one search. Kept together, they cannot be mixed up with another search's. */
final class SolveFolder implements Closeable {
  private static final String PROBLEM = "problem.properties";
  private static final String HISTORY = "history.csv";

  private final RunFolder folder;

  private SolveFolder(RunFolder folder) {
    this.folder = folder;
  }

  static SolveFolder create(Path path, ProblemId problem) throws IOException {
    RunFolder folder = RunFolder.create(path, PROBLEM);
    problem.write(path.resolve(PROBLEM));
    return new SolveFolder(folder);
  }

  static SolveFolder open(Path path) throws IOException {
    return new SolveFolder(RunFolder.open(path, PROBLEM));
  }

  ProblemId problem() throws IOException {
    return ProblemId.read(folder.path().resolve(PROBLEM));
  }

  Path checkpoint() {
    return folder.checkpoint();
  }

  History history() throws IOException {
    Path file = folder.path().resolve(HISTORY);
    return Files.exists(file) ? new History(HistoryCsv.read(file)) : new History();
  }

  /** Saves the history first: resuming can drop rows that are ahead, but cannot fill a gap. */
  void save(Snes snes, History history, ProblemId problem) throws IOException {
    Folders.replace(folder.path().resolve(HISTORY), file -> HistoryCsv.write(history.rows(), file));
    snes.save(checkpoint());
    ConvergenceChart.write(problem.toString(), history.rows(), folder.chart());
  }

  void saveBest(double[] point) throws IOException {
    Iterable<String> lines = () -> Arrays.stream(point).mapToObj(Double::toString).iterator();
    Folders.replace(folder.path().resolve("best.txt"), file -> Files.write(file, lines));
  }

  @Override
  public void close() throws IOException {
    folder.close();
  }

  @Override
  public String toString() {
    return folder.path().toString();
  }
}
