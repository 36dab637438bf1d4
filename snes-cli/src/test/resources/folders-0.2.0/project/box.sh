# Prints the area and the cost of the box in the file that is named.
cat "$1" >> "$(dirname "$0")/calls.log"
awk '{ print "area=" $1 * $2; print $1 + 4 * $2 }' "$1"
