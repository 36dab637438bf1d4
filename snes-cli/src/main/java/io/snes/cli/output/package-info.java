/** What every command that runs a search shares: its folder, progress, chart and report. */
@NullMarked
package io.snes.cli.output;

import org.jspecify.annotations.NullMarked;
