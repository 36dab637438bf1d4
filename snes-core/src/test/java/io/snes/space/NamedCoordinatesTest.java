package io.snes.space;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;

class NamedCoordinatesTest {
  private static NamedCoordinates with(NamedCoordinates set, int... coordinates) {
    return set.with("integers", coordinates, 5);
  }

  @Test
  void setsThatShareALogStayApart() {
    NamedCoordinates first = with(NamedCoordinates.NONE, 3);
    NamedCoordinates left = with(first, 1);
    assertThatIllegalArgumentException().isThrownBy(() -> with(left, 0, 3));
    assertThat(with(first, 4).toArray()).containsExactly(3, 4);
    assertThat(with(left, 0).toArray()).containsExactly(0, 1, 3);
    assertThat(left.toArray()).containsExactly(1, 3);
    assertThat(first.toArray()).containsExactly(3);
  }

  @Test
  void aMillionIntegersMayBeNamedOneByOne() {
    Domain domain = Domain.around(new double[1_000_000]);
    for (int i = 0; i < domain.dimension(); i++) {
      domain = domain.withIntegers(new int[] {i});
    }
    assertThat(domain.integers().size()).isEqualTo(1_000_000);
  }
}
