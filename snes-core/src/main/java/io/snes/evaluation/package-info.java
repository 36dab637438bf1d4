/** Sharing calls between threads, ours or an executor's. Internal. */
@NullMarked
package io.snes.evaluation;

import org.jspecify.annotations.NullMarked;
