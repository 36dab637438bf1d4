package io.snes.cli.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.snes.cli.spec.Constraint;
import io.snes.cli.spec.Program;
import io.snes.cli.spec.Task;
import io.snes.cli.spec.ValueLocation;
import io.snes.cli.spec.VariableSyntax;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AnswerTest {
  private static final ValueLocation LOSS = new ValueLocation("loss", null, null, false);

  private static Outcome of(String output, String... measures) {
    return of(ValueLocation.LAST_LINE, output, measures);
  }

  private static Outcome of(ValueLocation source, String output, String... measures) {
    Task task =
        new Task(
            List.of(VariableSyntax.parse("x=0..1")),
            Stream.of(measures).map(name -> Constraint.parse(name + "<=0")).toList(),
            new Program(List.of("true"), List.of(), List.of(), ".", false),
            source,
            false,
            false,
            0);
    Answer answer = new Answer(task, new Fields.Syntax(source, task.measures()));
    Lines.read(new ByteArrayInputStream(output.getBytes(UTF_8)), answer::takeOutput);
    return answer.outcome(0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1.5",
        "7\n +1.5 \r\n\n \n",
        "50%\r100%\r15e-1",
        "0.15D+01",
        "\033[32m1.5\033[0m\n",
        "1\b2\b3\b1.5",
        "99%\b\b\b1.5\b\b\b",
        "7\033[1D1.5\033[K",
        "\uFEFF1.5"
      })
  void theValueIsTheLastLineThatIsNotBlank(String output) {
    assertThat(of(output).value()).isEqualTo(1.5);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "1.5\ndone",
        "1,5",
        "epoch 3",
        "1 2",
        "nan",
        "-inf",
        "1e999",
        "3d",
        "0x10",
        "1\0002"
      })
  void anythingElseIsNoNumber(String output) {
    assertThat(of(output).reason()).contains("no number");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "loss=9\nepoch 2 loss=0.12 val_loss=7 train/loss=8 loss_scale=3\ndone",
        "Final loss: 0.12.",
        "{\"step\":3,\"metrics\":{\"loss\":1.2e-1}}",
        "{\n  \"loss\": \"0.12\",\n  \"n\": 3\n}",
        "{'loss': np.float64(0.12), 'n': 3}",
        "[loss = 0.12|acc=3]",
        "loss=0.99\b\b12",
        "- loss: 0.12%"
      })
  void aNamedValueIsItsLastFieldAnywhere(String output) {
    assertThat(of(LOSS, output).value()).isEqualTo(0.12);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.12", "loss=1\nloss=nan", "loss=1,5", "loss=12ms", "val-loss=1"})
  void aNamedValueThatIsMissingOrUnclearFailsTheCall(String output) {
    assertThat(of(LOSS, output).reason()).contains("loss");
  }

  @Test
  void aFieldIsFoundInALineOfAnyLength() {
    String padding = "0.5, ".repeat(50_000);
    String json = "{\"a\": 1, \"p\": [" + padding + "0], \"loss\": 2, \"q\": [" + padding + "0]}";
    assertThat(of(LOSS, json, "a").value()).isEqualTo(2);
  }

  @Test
  void aPatternGivesItsLastGroupOrItsWholeMatch() {
    String output = "took 3 ms, then took 4.5 ms\nbye";
    assertThat(of(new ValueLocation(null, "took (\\S+) ms", null, false), output).value())
        .isEqualTo(4.5);
    assertThat(of(new ValueLocation(null, "[\\d.]+", null, false), output).value()).isEqualTo(4.5);
  }

  @Test
  void theEndOfAVeryLongLineIsNotTakenForANumber() {
    assertThat(of("x" + "0".repeat(100_000) + "1").isOk()).isFalse();
    assertThat(of("x".repeat(100_000) + "\n2" + "\n".repeat(100_000)).value()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a=9\nstep 3: a=1, b=2\n5",
        "5 a=1 b=2",
        "5\na = 1\nb=2\n",
        "5\n{\"a\": 1, \"b\": 2}",
        "a: 1\nb: 2\n5"
      })
  void measuresMayStandAnywhere(String output) {
    assertThat(of(output, "a", "b").value()).isEqualTo(5);
    assertThat(of(output, "a", "b").measures()).isEqualTo(Map.of("a", 1.0, "b", 2.0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"5", "beta=1\n5", "a=nan\n5", "a=1,5\n5"})
  void aMeasureThatIsMissingFailsTheCall(String output) {
    assertThat(of(output, "a").isOk()).isFalse();
  }
}
