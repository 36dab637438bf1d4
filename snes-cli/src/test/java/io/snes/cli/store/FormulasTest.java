package io.snes.cli.store;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormulasTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "=1+1|'=1+1",
        "\uFF1D1|'\uFF1D1",
        "\uFF0B1;\uFF0D1;\uFF20a|'\uFF0B1;'\uFF0D1;'\uFF20a",
        "a; \"=1\"\t@b|a;' \"=1\"\t'@b",
        "-1.5e-7|-1.5e-7",
        "a=1, b-2|a=1, b-2"
      })
  void textIsEscapedWhereverACellMayBegin(String text, String escaped) {
    assertThat(Formulas.escape(text)).isEqualTo(escaped);
    assertThat(Formulas.unescape(escaped)).isEqualTo(text);
  }
}
