/** The dense linear algebra of the correlated mode. Internal. */
@NullMarked
package io.snes.algebra;

import org.jspecify.annotations.NullMarked;
