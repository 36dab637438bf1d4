/** Which setting to call next: the first few, and then those of the library. */
@NullMarked
package io.snes.cli.search;

import org.jspecify.annotations.NullMarked;
