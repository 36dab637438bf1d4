/** The correlated mode with a full covariance, and its quadratic model. Internal. */
@NullMarked
package io.snes.distribution.correlated.full;

import org.jspecify.annotations.NullMarked;
