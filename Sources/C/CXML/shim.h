#include <iconv.h>
#include <libxml/HTMLparser.h>
#include <libxml/parser.h>

// libxml2 2.12 made the error argument const, so a handler written in Swift would match only some versions.
static inline void satchel_ignore_xml_error(void *context, const xmlError *error) {}

static inline void satchel_silence_errors(xmlSAXHandler *handler) {
    handler->serror = (xmlStructuredErrorFunc)satchel_ignore_xml_error;
}
