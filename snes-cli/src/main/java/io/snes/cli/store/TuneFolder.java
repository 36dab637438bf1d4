package io.snes.cli.store;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import io.snes.cli.output.Charts;
import io.snes.cli.output.Folders;
import io.snes.cli.output.RunFolder;
import io.snes.cli.spec.Numbers;
import io.snes.cli.spec.Task;
import io.snes.cli.spec.Variable;
import java.io.Closeable;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Names the files of a tuning run, and reads and writes those that are replaced whole. */
public final class TuneFolder implements Closeable {
  private static final String PLAN = "tune.json";
  private static final String JOURNAL = "journal.jsonl";
  private static final String BEST = "best.json";
  private static final Gson JSON =
      new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().serializeNulls().create();

  private final RunFolder folder;

  private TuneFolder(RunFolder folder) {
    this.folder = folder;
  }

  /** Takes a new or empty folder, or one that was left by {@link #forgetFalseStart()}. */
  public static TuneFolder create(Path path) throws IOException {
    boolean falseStart =
        Files.exists(path.resolve(PLAN))
            && !Files.exists(path.resolve(JOURNAL))
            && !Files.exists(path.resolve(BEST));
    return falseStart ? open(path) : new TuneFolder(RunFolder.create(path, PLAN));
  }

  /** Takes the folder of an earlier search. */
  public static TuneFolder open(Path path) throws IOException {
    return new TuneFolder(RunFolder.open(path, PLAN));
  }

  /** Returns the folder, as the user named it. */
  public Path path() {
    return folder.path();
  }

  /** Returns the file that holds the library's state. */
  public Path checkpoint() {
    return folder.checkpoint();
  }

  /** Reads the options of the search. */
  public Plan plan() throws IOException {
    Path file = path().resolve(PLAN);
    try {
      Plan plan = JSON.fromJson(Files.readString(file), Plan.class);
      Objects.requireNonNull(plan.task(), "it has no task");
      Objects.requireNonNull(plan.limits(), "it has no limits");
      return plan;
    } catch (RuntimeException e) {
      throw new IOException(file + " is damaged: " + ExceptionUtils.getRootCauseMessage(e), e);
    }
  }

  /** Writes the options of the search. */
  public void save(Plan plan) throws IOException {
    writeJson(PLAN, plan);
  }

  /** Opens the calls made so far. */
  public CallLog openLog(Task task, Consumer<String> warnings) throws IOException {
    Path journal = path().resolve(JOURNAL);
    if (Files.exists(checkpoint()) && !Files.exists(journal)) {
      throw new IOException(journal + " is missing, and with it the calls made so far");
    }
    return new CallLog(task, journal, path().resolve("evaluations.csv"), warnings);
  }

  /** Lets the same command begin again here, once the program that never gave a value is mended. */
  public void forgetFalseStart() throws IOException {
    Files.deleteIfExists(checkpoint());
    Files.deleteIfExists(path().resolve(JOURNAL));
  }

  /** Returns where a call with templates runs, cleared of what a broken-off call left there. */
  public Path emptyCallFolder(long number) throws IOException {
    Path own = path().resolve("calls").resolve(Long.toString(number));
    if (Files.exists(own)) {
      PathUtils.deleteDirectory(own);
    }
    return own;
  }

  /** Returns where the templates are filled with the best setting. */
  public Path bestFolder() {
    return path().resolve("best");
  }

  /** Writes the best setting for scripts, and into the templates if there are any. */
  public void saveBest(Task task, Best best) throws IOException {
    JsonObject variables = new JsonObject();
    for (int i = 0; i < task.variables().size(); i++) {
      Variable variable = task.variables().get(i);
      String text = variable.text(best.setting().get(i));
      if (variable.isChoice()) {
        variables.addProperty(variable.name(), text);
      } else {
        variables.addProperty(variable.name(), new BigDecimal(text));
      }
    }
    JsonObject json = new JsonObject();
    json.add("variables", variables);
    json.addProperty(
        "value",
        Double.isFinite(best.value()) ? new BigDecimal(Numbers.readable(best.value())) : null);
    json.addProperty("feasible", best.feasible());
    writeJson(BEST, json);
    if (!task.program().templates().isEmpty()) {
      task.program().fillTemplates(task.texts(best.setting(), task.seed()), bestFolder());
    }
  }

  /** Draws the chart, or warns that it cannot. */
  public void saveChart(Task task, List<Call> calls) {
    Charts.save(folder.chart(), () -> new TuneChart(task, calls).panels());
  }

  private void writeJson(String name, Object contents) throws IOException {
    Folders.replace(
        path().resolve(name), file -> Files.writeString(file, JSON.toJson(contents) + "\n"));
  }

  @Override
  public void close() throws IOException {
    folder.close();
  }
}
