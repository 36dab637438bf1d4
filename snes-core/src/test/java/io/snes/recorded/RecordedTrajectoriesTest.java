package io.snes.recorded;

import static org.assertj.core.api.Assertions.assertThat;

import io.snes.recorded.WriteTrajectories.Loop;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/**
 * Until a stop rule fires, the classic and the accelerated mode make the steps of release 0.2.0.
 */
class RecordedTrajectoriesTest {
  @ParameterizedTest(name = "{0} {1}")
  @CsvFileSource(resources = "trajectories.csv", numLinesToSkip = 1)
  void aSearchMakesTheRecordedSteps(Example example, Loop loop, String recorded) {
    assertThat(WriteTrajectories.trajectory(example, loop))
        .as("%s %s", example, loop)
        .isEqualTo(recorded);
  }
}
