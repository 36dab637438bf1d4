package io.snes.cli.store;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import io.snes.cli.output.Charts;
import io.snes.cli.output.Folders;
import io.snes.cli.output.RunFolder;
import io.snes.cli.spec.Numbers;
import io.snes.cli.spec.Setting;
import io.snes.cli.spec.Task;
import io.snes.cli.spec.Variable;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * Names the files of a tuning run, and reads and writes those that are replaced whole. Anyone may
 * read; only the holder of the folder's {@link RunFolder} may write.
 *
 * @param path the folder, as the user named it
 */
public record TuneFolder(Path path) {
  private static final String PLAN = "tune.json";
  private static final String JOURNAL = "journal.jsonl";
  private static final String CSV = "evaluations.csv";
  private static final String BEST = "best.json";
  private static final String CHECKPOINT = "checkpoint.snes";
  private static final String BOOKMARK = "checkpoint.json";
  private static final String ENDING = "ending.txt";

  /** Release 0.2.0 wrote the first format, and gave it no number. */
  private static final int FORMAT = 2;

  private static final Gson JSON =
      new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().serializeNulls().create();

  /**
   * Locks a new or empty folder. It may also hold a search whose program never gave a value, so
   * that the same command can be given again once the program is mended.
   */
  public RunFolder lockNew() throws IOException {
    if (!Files.exists(path.resolve(PLAN)) || Files.exists(path.resolve(BEST))) {
      return RunFolder.create(path, PLAN);
    }
    RunFolder lock = lockExisting();
    if (calls(plan(ignored -> {}).task()).stream().anyMatch(call -> call.outcome().isOk())) {
      lock.close();
      return RunFolder.create(path, PLAN);
    }
    for (String name : List.of(CHECKPOINT, BOOKMARK, JOURNAL, CSV)) {
      Files.deleteIfExists(path.resolve(name));
    }
    return lock;
  }

  /** Locks the folder of an earlier search. */
  public RunFolder lockExisting() throws IOException {
    return RunFolder.open(path, PLAN);
  }

  /** Throws an exception that says so if the folder is no longer there. */
  public void checkStillThere() throws IOException {
    if (!Files.exists(path.resolve(PLAN))) {
      throw new IOException(
          path + " was removed or moved while the search ran, so the search has stopped");
    }
  }

  /** Reads the options of the search, with a warning if they were edited by hand. */
  public Plan plan(Consumer<String> warnings) throws IOException {
    Path file = path.resolve(PLAN);
    if (!Files.exists(file)) {
      throw new IOException(path + " holds no search: it has no " + PLAN);
    }
    try {
      JsonObject json = JsonParser.parseString(Files.readString(file)).getAsJsonObject();
      if (!json.has("format")) {
        OldFormat.upgradePlan(json);
      } else if (json.get("format").getAsInt() > FORMAT) {
        throw new IOException(file + " was written by a newer release; use that to go on");
      } else if (!Objects.equals(json.remove("checksum"), checksumOf(json))) {
        warnings.accept(
            file
                + " was edited by hand. The search goes on with it as it stands, and takes the"
                + " earlier values to hold; resume --var is the safe way to change a variable");
      }
      Plan plan = JSON.fromJson(json, Plan.class);
      Objects.requireNonNull(plan.task().value(), "it does not say where the value is");
      Objects.requireNonNull(plan.limits(), "it has no limits");
      Objects.requireNonNull(plan.fingerprints(), "it has no fingerprints");
      return plan;
    } catch (RuntimeException e) {
      throw new IOException(file + " is damaged: " + ExceptionUtils.getRootCauseMessage(e), e);
    }
  }

  /** Writes the options of the search, as of now. */
  public void save(Plan plan) throws IOException {
    JsonObject json = JSON.toJsonTree(plan).getAsJsonObject();
    json.addProperty("format", FORMAT);
    json.add("checksum", checksumOf(json));
    writeJson(PLAN, json);
  }

  /** As text, so that the digits count as they stand in the file, whichever JDK wrote them. */
  private static JsonPrimitive checksumOf(JsonObject json) {
    return new JsonPrimitive(Fingerprints.ofValues(json.toString()));
  }

  /** Reads the calls made so far. The task is the saved one, which an old journal depends on. */
  public List<Call> calls(Task saved) throws IOException {
    Path journal = path.resolve(JOURNAL);
    if (Files.exists(journal)) {
      return Journal.read(journal, call -> OldFormat.upgradeCall(call, saved.variables()));
    }
    if (Files.exists(checkpoint()) || Files.exists(path.resolve(BEST))) {
      throw new IOException(journal + " is missing, and with it the calls made so far");
    }
    return List.of();
  }

  /** Writes the journal in today's format. */
  public void replaceCalls(List<Call> calls) throws IOException {
    Journal.replace(path.resolve(JOURNAL), calls);
  }

  /** Opens the log to add to these calls, which are the journal's. */
  public CallLog openLog(Task task, List<Call> calls, Consumer<String> warnings)
      throws IOException {
    return new CallLog(task, calls, path.resolve(JOURNAL), path.resolve(CSV), warnings);
  }

  /** Returns the file that holds the library's state. */
  public Path checkpoint() {
    return path.resolve(CHECKPOINT);
  }

  /** Returns the bookmark, if it belongs to the checkpoint that is there. */
  public Optional<Bookmark> bookmark() throws IOException {
    if (!Files.exists(path.resolve(BOOKMARK)) || !Files.exists(checkpoint())) {
      return Optional.empty();
    }
    String checkpoint = Fingerprints.ofFile(checkpoint());
    try {
      return Optional.ofNullable(
              JSON.fromJson(Files.readString(path.resolve(BOOKMARK)), Bookmark.class))
          .filter(bookmark -> checkpoint.equals(bookmark.checkpoint()));
    } catch (JsonParseException damaged) {
      return Optional.empty(); // The journal is enough to go on from.
    }
  }

  /** Writes the bookmark of a checkpoint that has just been saved. */
  public void save(Bookmark bookmark) throws IOException {
    writeJson(BOOKMARK, bookmark);
  }

  /** Returns why the search last stopped; nothing if it is running, or was killed. */
  public Optional<String> ending() throws IOException {
    Path file = path.resolve(ENDING);
    return Files.exists(file) ? Optional.of(Files.readString(file).strip()) : Optional.empty();
  }

  /** Writes why the search has stopped. */
  public void saveEnding(String ending) throws IOException {
    Folders.replace(path.resolve(ENDING), file -> Files.writeString(file, ending + "\n"));
  }

  /** Removes the ending and the result, which may not hold for a search that goes on. */
  public void forgetResult() throws IOException {
    Files.deleteIfExists(path.resolve(ENDING));
    Files.deleteIfExists(path.resolve(BEST));
  }

  /** Returns where a call runs, cleared of what a broken-off call left there. */
  public Path emptyCallFolder(long number) throws IOException {
    Path own = path.toAbsolutePath().resolve("calls").resolve(Long.toString(number));
    if (Files.exists(own)) {
      PathUtils.deleteDirectory(own);
    }
    return own;
  }

  /** Returns where the templates are filled with the best setting. */
  public Path bestFolder() {
    return path.resolve("best");
  }

  /** Writes the best setting for scripts, and into the templates if there are any. */
  public void saveBest(Task task, Best best) throws IOException {
    JsonObject variables = new JsonObject();
    for (Variable variable : task.variables()) {
      String text = best.setting().text(variable);
      boolean isPick = variable.choices().size() > 1;
      variables.add(variable.name(), isPick ? new JsonPrimitive(text) : variable.json(text));
    }
    JsonObject json = new JsonObject();
    json.add("variables", variables);
    json.addProperty("value", numberOrNull(best.value()));
    if (task.noisy()) {
      json.addProperty("standardError", numberOrNull(best.standardError()));
    }
    json.addProperty("feasible", best.feasible());
    writeJson(BEST, json);
    if (task.usesCallFolders()) {
      task.program().fillTemplates(task.texts(best.setting(), task.seed(), 0), bestFolder());
    }
  }

  private static @Nullable BigDecimal numberOrNull(double number) {
    return Double.isFinite(number) ? new BigDecimal(Numbers.readable(number)) : null;
  }

  /** Reads what {@link #saveBest} wrote, if that is a setting of this task. */
  public Optional<Best> savedBest(Task task) throws IOException {
    Path file = path.resolve(BEST);
    if (!Files.exists(file)) {
      return Optional.empty();
    }
    try {
      JsonObject json = JsonParser.parseString(Files.readString(file)).getAsJsonObject();
      Map<String, String> texts = new HashMap<>();
      json.getAsJsonObject("variables")
          .asMap()
          .forEach((name, text) -> texts.put(name, text.getAsString()));
      double value = numberOrNaN(json.get("value"));
      double error = numberOrNaN(json.get("standardError"));
      boolean feasible = json.get("feasible").getAsBoolean();
      return task.adopt(new Setting(texts))
          .map(setting -> new Best(setting, value, error, Map.of(), feasible));
    } catch (RuntimeException e) {
      throw new IOException(file + " is damaged; resume writes it anew", e);
    }
  }

  private static double numberOrNaN(@Nullable JsonElement json) {
    return json == null || json.isJsonNull() ? Double.NaN : json.getAsDouble();
  }

  /** Draws the chart, or warns that it cannot. */
  public void saveChart(Task task, List<Call> calls) {
    Charts.save(path.resolve("chart.png"), () -> new TuneChart(task, calls).panels());
  }

  private void writeJson(String name, Object contents) throws IOException {
    Folders.replace(
        path.resolve(name), file -> Files.writeString(file, JSON.toJson(contents) + "\n"));
  }
}
