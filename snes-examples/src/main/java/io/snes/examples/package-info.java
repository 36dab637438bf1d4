/** Examples to copy. Each is one file that needs only snes-core. */
@NullMarked
package io.snes.examples;

import org.jspecify.annotations.NullMarked;
