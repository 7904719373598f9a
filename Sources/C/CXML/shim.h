#include <iconv.h>
#include <libxml/xmlversion.h>

// Debian's libxml2 would include the system's ICU headers, which clash with Foundation's own copy of ICU. They affect
// only libxml2's converters, which are not used here.
#undef LIBXML_ICU_ENABLED

#include <libxml/parser.h>

// libxml2 2.12 made the error argument const, so a handler written in Swift would match only some versions.
static inline void satchel_ignore_xml_error(void *context, const xmlError *error) {}

static inline void satchel_silence_errors(xmlSAXHandler *handler) {
    handler->serror = (xmlStructuredErrorFunc)satchel_ignore_xml_error;
}
