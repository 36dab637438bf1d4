/** The files of a tuning run. */
@NullMarked
package io.snes.cli.store;

import org.jspecify.annotations.NullMarked;
