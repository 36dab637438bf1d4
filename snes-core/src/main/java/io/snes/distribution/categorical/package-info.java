/** The distribution of the choices, which have no order and so no place in a Gaussian. */
@NullMarked
package io.snes.distribution.categorical;

import org.jspecify.annotations.NullMarked;
