# Prints the misfit of a two-compartment model of a swallowed drug to 16 blood samples.
# Arguments: absorption, elimination, to_tissue, from_tissue (per hour), volume (l), lag (h).
use strict;
use warnings;

my @hours = (0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8, 10, 12, 16, 24, 36, 48, 72);

sub concentration {
    my ($t, $ka, $ke, $k12, $k21, $volume, $lag) = @_;
    $t -= $lag;
    return 0 if $t <= 0;
    my $sum   = $ke + $k12 + $k21;
    my $fast  = ($sum + sqrt($sum * $sum - 4 * $ke * $k21)) / 2;
    my @rates = ($ka, $fast, $ke * $k21 / $fast);
    my $total = 0;
    for my $i (0 .. 2) {
        my ($own, $second, $third) = @rates[$i, ($i + 1) % 3, ($i + 2) % 3];
        $total += ($k21 - $own) * exp(-$own * $t) / (($second - $own) * ($third - $own));
    }
    return 500 * $ka / $volume * $total;
}

# The samples are the model's own at these values, so the least misfit is 0.
my @truth  = (1.8, 0.12, 0.45, 0.09, 22, 0.3);
my $misfit = 0;
for my $t (@hours) {
    my ($modelled, $measured) = (concentration($t, @ARGV), concentration($t, @truth));
    $misfit += log((abs($modelled) + 0.01) / ($measured + 0.01))**2;
}
printf "%.12g\n", $misfit / @hours;
