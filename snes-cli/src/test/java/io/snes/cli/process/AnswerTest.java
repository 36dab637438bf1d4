package io.snes.cli.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AnswerTest {
  private static Outcome of(String output, String... measures) {
    Answer answer = new Answer(List.of(measures));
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
        "\uFEFF1.5"
      })
  void theValueIsTheLastLineThatIsNotBlank(String output) {
    assertThat(of(output).value()).isEqualTo(1.5);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "1.5\ndone", "1,5", "epoch 3", "1 2", "nan", "-inf", "1e999", "3d", "0x10"})
  void anythingElseIsNoNumber(String output) {
    assertThat(of(output).reason()).contains("no number");
  }

  @Test
  void theEndOfAVeryLongLineIsNotTakenForANumber() {
    assertThat(of("x" + "0".repeat(100_000) + "1").isOk()).isFalse();
    assertThat(of("x".repeat(100_000) + "\n2" + "\n".repeat(100_000)).value()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a=9\nstep 3: a=1, b=2\n5", "5 a=1 b=2", "5\na = 1\nb=2\n"})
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
