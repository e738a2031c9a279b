// Debian 12's libxml2 would bring in the system's ICU headers, which clash with Foundation's own. They only add fields
// at the end of a structure that Off never makes.
#include <libxml/xmlversion.h>
#undef LIBXML_ICU_ENABLED

#include <libxml/HTMLparser.h>
