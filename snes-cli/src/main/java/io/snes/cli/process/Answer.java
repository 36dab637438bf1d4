package io.snes.cli.process;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.snes.cli.process.Outcome.Kind;
import io.snes.cli.spec.Task;
import io.snes.cli.spec.ValueLocation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.concurrent.CountDownLatch;
import org.apache.commons.lang3.StringUtils;

/** What a call has printed, as far as it matters: its value, its measures, its end. Thread-safe. */
final class Answer {
  /** How much of each stream is kept. A search may have a million calls that succeed. */
  private static final int KEPT_OF_FAILURE = 1000;

  private static final int KEPT_OF_SUCCESS = 200;
  private static final int QUOTED_CHARACTERS = 80;

  private final Task task;
  private final Fields.Syntax syntax;
  private final Fields inFile;
  private final Fields inOutput;
  private final Fields inErrors;
  private final StringBuilder stdout = new StringBuilder();
  private final StringBuilder stderr = new StringBuilder();
  private final CountDownLatch valueGiven = new CountDownLatch(1);
  private boolean hasSecondValue;

  Answer(Task task, Fields.Syntax syntax) {
    this.task = task;
    this.syntax = syntax;
    this.inFile = new Fields(syntax);
    this.inOutput = new Fields(syntax);
    this.inErrors = new Fields(syntax);
  }

  synchronized void takeOutput(String line) {
    // A persistent program's answer ends with its value.
    if (task.program().persistent() && valueGiven.getCount() == 0) {
      hasSecondValue |= new Fields(syntax).take(line);
      return;
    }
    keep(stdout, line);
    if (inOutput.take(line)) {
      valueGiven.countDown();
    }
  }

  synchronized void takeError(String line) {
    keep(stderr, line);
    inErrors.take(line);
  }

  synchronized void takeFile(Path file) throws IOException {
    Lines.read(Files.newInputStream(file), inFile::take);
  }

  private static void keep(StringBuilder end, String line) {
    end.append(end.isEmpty() ? "" : " | ").append(line.strip());
    if (end.length() > 2 * KEPT_OF_FAILURE) {
      end.delete(0, end.length() - KEPT_OF_FAILURE);
    }
  }

  /** Waits for the value of a persistent program, and returns whether it has come. */
  boolean awaitValue(long millis) throws InterruptedException {
    return valueGiven.await(millis, MILLISECONDS);
  }

  /** Returns whether a persistent program printed another value after this answer's. */
  synchronized boolean hasSecondValue() {
    return hasSecondValue;
  }

  /** Returns the outcome of a call that ended well. */
  synchronized Outcome outcome(double seconds) {
    try {
      double value = task.value().time() ? seconds : value();
      Map<String, Double> measures = new HashMap<>();
      for (String name : task.measures()) {
        measures.put(name, measure(name));
      }
      return new Outcome(
          Kind.OK,
          value,
          Map.copyOf(measures),
          seconds,
          "",
          end(stderr, KEPT_OF_SUCCESS),
          end(stdout, KEPT_OF_SUCCESS));
    } catch (NoNumber e) {
      return failure(Kind.FAILED, String.valueOf(e.getMessage()), seconds);
    }
  }

  private double value() throws NoNumber {
    ValueLocation source = task.value();
    String nothing = source.file() != null ? source.file() + " has no " : "printed no ";
    String text = source.file() != null ? inFile.value() : inOutput.value();
    if (source.name() == null && source.pattern() == null) {
      if (text == null) {
        throw new NoNumber(nothing + "number");
      }
      return orElseRefuse(Fields.number(text), "the last line", text);
    }
    // Loggers write to standard error.
    text = text == null && source.file() == null ? inErrors.value() : text;
    String name = source.name();
    if (text == null) {
      throw new NoNumber(nothing + (name != null ? name + "=NUMBER" : "match of --value-pattern"));
    }
    return orElseRefuse(Fields.numberInField(text), name != null ? name : "the match", text);
  }

  private double measure(String name) throws NoNumber {
    // A persistent program's standard error is not in step with its answers.
    List<Fields> places =
        task.program().persistent() ? List.of(inOutput) : List.of(inFile, inOutput, inErrors);
    String text =
        places.stream()
            .map(fields -> fields.measure(name))
            .filter(Objects::nonNull)
            .findFirst()
            .orElseThrow(() -> new NoNumber("printed no " + name + "=NUMBER"));
    return orElseRefuse(Fields.numberInField(text), name, text);
  }

  private static double orElseRefuse(OptionalDouble number, String what, String text)
      throws NoNumber {
    String quoted = "'" + StringUtils.abbreviate(text, QUOTED_CHARACTERS) + "'";
    return number.orElseThrow(() -> new NoNumber(what + " is no number: " + whole(quoted)));
  }

  synchronized Outcome failure(Kind kind, String reason, double seconds) {
    String errors = end(stderr, KEPT_OF_FAILURE);
    String output = end(stdout, KEPT_OF_FAILURE);
    return new Outcome(kind, Double.NaN, Map.of(), seconds, reason, errors, output);
  }

  private static String end(StringBuilder text, int length) {
    return whole(text.substring(Math.max(0, text.length() - length)));
  }

  /** A cut can leave half of a character such as an emoji, which no file could hold. */
  private static String whole(String text) {
    return text.replaceAll("\\p{Cs}", "");
  }

  /** Says why the output gave no value or no measure. */
  private static final class NoNumber extends Exception {
    private static final long serialVersionUID = 1;

    NoNumber(String reason) {
      super(reason);
    }
  }
}
