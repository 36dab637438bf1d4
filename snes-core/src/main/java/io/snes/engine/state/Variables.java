package io.snes.engine.state;

import io.snes.space.Domain;
import io.snes.space.FixedVariables;

/**
 * The variables of a search, as the user described them and as the search sees them.
 *
 * @param all the user's
 * @param free those of them that are searched
 */
public record Variables(Domain all, FixedVariables fixed, Domain free) {
  /** Takes the fixed variables out of a domain that has been checked. */
  public static Variables of(Domain all) {
    FixedVariables fixed = FixedVariables.of(all);
    return new Variables(all, fixed, fixed.removeFrom(all));
  }
}
