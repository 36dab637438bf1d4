/** The correlated mode with a few directions, for many variables. Internal. */
@NullMarked
package io.snes.distribution.correlated.lowrank;

import org.jspecify.annotations.NullMarked;
