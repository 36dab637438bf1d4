package io.snes.cli.tune;

import io.snes.cli.spec.Setting;
import io.snes.cli.spec.Task;
import io.snes.cli.store.Call;
import io.snes.cli.store.CallLog;
import io.snes.cli.store.History;
import io.snes.cli.store.Request;
import io.snes.cli.store.ResultsFile;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;

/** Adds the rows of {@code --import} to the log, as calls that cost nothing. */
final class Importer {
  /**
   * What became of the rows.
   *
   * @param outside rows that are kept, but whose settings the variables do not allow
   */
  record Counts(int used, int outside, int known) {}

  /** Tells rows apart. Under noise one setting may have many values, and otherwise only one. */
  private record Key(Setting setting, double value) {}

  private Importer() {}

  static Counts add(ResultsFile file, Task task, CallLog log) throws IOException {
    History history = log.history();
    Set<Key> seen = new HashSet<>();
    for (Call call : history.all()) {
      if (call.origin() != Call.Origin.WITHDRAWN) {
        seen.add(key(task, call.request().setting(), call.outcome().value()));
      }
    }
    int applyingBefore = history.applying().size();
    int added = 0;
    for (ResultsFile.Result row : file.results()) {
      if (seen.add(key(task, row.setting(), row.outcome().value()))) {
        long number = history.lastNumber() + 1;
        Request request = new Request(row.setting(), task.seed(), task.noisy() ? -number : 0);
        log.add(new Call(number, request, row.outcome(), history.elapsed(), Call.Origin.IMPORTED));
        added++;
      }
    }
    int used = history.applying().size() - applyingBefore;
    return new Counts(used, added - used, file.results().size() - added);
  }

  private static Key key(Task task, Setting setting, double value) {
    double distinction = task.noisy() || Double.isNaN(value) ? value : 0;
    return new Key(task.adopt(setting).orElse(setting), distinction);
  }
}
