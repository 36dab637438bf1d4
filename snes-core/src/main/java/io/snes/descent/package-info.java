/**
 * The quasi-Newton descent on finite differences that the correlated mode makes where the objective
 * is smooth. Begin with {@link io.snes.descent.Attempt}. Internal.
 */
@NullMarked
package io.snes.descent;

import org.jspecify.annotations.NullMarked;
