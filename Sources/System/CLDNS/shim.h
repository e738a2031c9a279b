// Without this first, ldns defines a bool of its own.
#include <stdbool.h>

#include <ldns/ldns.h>
