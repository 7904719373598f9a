// The files that ship inside the binary. A test fails if one under Web is missing here.
#include "embedded.h"

#pragma clang diagnostic ignored "-Wc23-extensions"

static const unsigned char web_api_js[] = {
#embed "../../../Web/api.js"
};
static const unsigned char web_changes_js[] = {
#embed "../../../Web/changes.js"
};
static const unsigned char web_connection_js[] = {
#embed "../../../Web/connection.js"
};
static const unsigned char web_dom_js[] = {
#embed "../../../Web/dom.js"
};
static const unsigned char web_format_js[] = {
#embed "../../../Web/format.js"
};
static const unsigned char web_icons_svg[] = {
#embed "../../../Web/icons.svg"
};
static const unsigned char web_icons_1400_png[] = {
#embed "../../../Web/icons/1400.png"
};
static const unsigned char web_icons_192_png[] = {
#embed "../../../Web/icons/192.png"
};
static const unsigned char web_icons_512_png[] = {
#embed "../../../Web/icons/512.png"
};
static const unsigned char web_journal_js[] = {
#embed "../../../Web/journal.js"
};
static const unsigned char web_locate_js[] = {
#embed "../../../Web/locate.js"
};
static const unsigned char web_logo_svg[] = {
#embed "../../../Web/logo.svg"
};
static const unsigned char web_main_js[] = {
#embed "../../../Web/main.js"
};
static const unsigned char web_offline_answers_js[] = {
#embed "../../../Web/offline/answers.js"
};
static const unsigned char web_offline_device_js[] = {
#embed "../../../Web/offline/device.js"
};
static const unsigned char web_offline_effects_js[] = {
#embed "../../../Web/offline/effects.js"
};
static const unsigned char web_offline_known_js[] = {
#embed "../../../Web/offline/known.js"
};
static const unsigned char web_offline_marker_js[] = {
#embed "../../../Web/offline/marker.js"
};
static const unsigned char web_offline_pack_js[] = {
#embed "../../../Web/offline/pack.js"
};
static const unsigned char web_offline_packer_js[] = {
#embed "../../../Web/offline/packer.js"
};
static const unsigned char web_offline_queries_js[] = {
#embed "../../../Web/offline/queries.js"
};
static const unsigned char web_offline_renames_js[] = {
#embed "../../../Web/offline/renames.js"
};
static const unsigned char web_offline_rules_js[] = {
#embed "../../../Web/offline/rules.js"
};
static const unsigned char web_offline_screens_device_js[] = {
#embed "../../../Web/offline/screens/device.js"
};
static const unsigned char web_offline_screens_draw_js[] = {
#embed "../../../Web/offline/screens/draw.js"
};
static const unsigned char web_offline_screens_item_js[] = {
#embed "../../../Web/offline/screens/item.js"
};
static const unsigned char web_offline_screens_lists_js[] = {
#embed "../../../Web/offline/screens/lists.js"
};
static const unsigned char web_offline_screens_parts_js[] = {
#embed "../../../Web/offline/screens/parts.js"
};
static const unsigned char web_offline_snapshot_js[] = {
#embed "../../../Web/offline/snapshot.js"
};
static const unsigned char web_offline_tagged_js[] = {
#embed "../../../Web/offline/tagged.js"
};
static const unsigned char web_offline_times_js[] = {
#embed "../../../Web/offline/times.js"
};
static const unsigned char web_offline_transfer_js[] = {
#embed "../../../Web/offline/transfer.js"
};
static const unsigned char web_offline_verdict_js[] = {
#embed "../../../Web/offline/verdict.js"
};
static const unsigned char web_offline_wanted_js[] = {
#embed "../../../Web/offline/wanted.js"
};
static const unsigned char web_pages_books_js[] = {
#embed "../../../Web/pages/books.js"
};
static const unsigned char web_pages_checkin_js[] = {
#embed "../../../Web/pages/checkin.js"
};
static const unsigned char web_pages_far_js[] = {
#embed "../../../Web/pages/far.js"
};
static const unsigned char web_pages_forms_js[] = {
#embed "../../../Web/pages/forms.js"
};
static const unsigned char web_pages_keep_js[] = {
#embed "../../../Web/pages/keep.js"
};
static const unsigned char web_pages_lists_js[] = {
#embed "../../../Web/pages/lists.js"
};
static const unsigned char web_pages_live_js[] = {
#embed "../../../Web/pages/live.js"
};
static const unsigned char web_pages_load_js[] = {
#embed "../../../Web/pages/load.js"
};
static const unsigned char web_pages_morph_js[] = {
#embed "../../../Web/pages/morph.js"
};
static const unsigned char web_pages_navigation_js[] = {
#embed "../../../Web/pages/navigation.js"
};
static const unsigned char web_pages_places_js[] = {
#embed "../../../Web/pages/places.js"
};
static const unsigned char web_pages_reorder_js[] = {
#embed "../../../Web/pages/reorder.js"
};
static const unsigned char web_pages_search_js[] = {
#embed "../../../Web/pages/search.js"
};
static const unsigned char web_pages_status_js[] = {
#embed "../../../Web/pages/status.js"
};
static const unsigned char web_photo_js[] = {
#embed "../../../Web/photo.js"
};
static const unsigned char web_places_map_js[] = {
#embed "../../../Web/places/map.js"
};
static const unsigned char web_places_pin_js[] = {
#embed "../../../Web/places/pin.js"
};
static const unsigned char web_places_places_js[] = {
#embed "../../../Web/places/places.js"
};
static const unsigned char web_player_companions_js[] = {
#embed "../../../Web/player/companions.js"
};
static const unsigned char web_player_player_js[] = {
#embed "../../../Web/player/player.js"
};
static const unsigned char web_player_remote_js[] = {
#embed "../../../Web/player/remote.js"
};
static const unsigned char web_player_rows_js[] = {
#embed "../../../Web/player/rows.js"
};
static const unsigned char web_player_view_js[] = {
#embed "../../../Web/player/view.js"
};
static const unsigned char web_reader_epub_js[] = {
#embed "../../../Web/reader/epub.js"
};
static const unsigned char web_reader_notes_js[] = {
#embed "../../../Web/reader/notes.js"
};
static const unsigned char web_reader_pdf_js[] = {
#embed "../../../Web/reader/pdf.js"
};
static const unsigned char web_reader_place_js[] = {
#embed "../../../Web/reader/place.js"
};
static const unsigned char web_reader_reader_js[] = {
#embed "../../../Web/reader/reader.js"
};
static const unsigned char web_reader_text_js[] = {
#embed "../../../Web/reader/text.js"
};
static const unsigned char web_reader_view_js[] = {
#embed "../../../Web/reader/view.js"
};
static const unsigned char web_share_js[] = {
#embed "../../../Web/share.js"
};
static const unsigned char web_storage_js[] = {
#embed "../../../Web/storage.js"
};
static const unsigned char web_styles_base_css[] = {
#embed "../../../Web/styles/base.css"
};
static const unsigned char web_styles_books_css[] = {
#embed "../../../Web/styles/books.css"
};
static const unsigned char web_styles_controls_css[] = {
#embed "../../../Web/styles/controls.css"
};
static const unsigned char web_styles_frame_css[] = {
#embed "../../../Web/styles/frame.css"
};
static const unsigned char web_styles_lists_css[] = {
#embed "../../../Web/styles/lists.css"
};
static const unsigned char web_styles_offline_css[] = {
#embed "../../../Web/styles/offline.css"
};
static const unsigned char web_styles_pages_css[] = {
#embed "../../../Web/styles/pages.css"
};
static const unsigned char web_styles_photos_css[] = {
#embed "../../../Web/styles/photos.css"
};
static const unsigned char web_styles_places_css[] = {
#embed "../../../Web/styles/places.css"
};
static const unsigned char web_styles_player_css[] = {
#embed "../../../Web/styles/player.css"
};
static const unsigned char web_toast_js[] = {
#embed "../../../Web/toast.js"
};
static const unsigned char web_worker_worker_js[] = {
#embed "../../../Web/worker/worker.js"
};
static const unsigned char docs_openapi_json[] = {
#embed "../../../docs/openapi.json"
};
static const unsigned char sample_1_welcome_mp3[] = {
#embed "../../../examples/sample-show/1-welcome.mp3"
};
static const unsigned char sample_1_welcome_vtt[] = {
#embed "../../../examples/sample-show/1-welcome.vtt"
};
static const unsigned char sample_2_finding_shows_mp3[] = {
#embed "../../../examples/sample-show/2-finding-shows.mp3"
};
static const unsigned char sample_2_finding_shows_vtt[] = {
#embed "../../../examples/sample-show/2-finding-shows.vtt"
};
static const unsigned char sample_3_nothing_lost_mp3[] = {
#embed "../../../examples/sample-show/3-nothing-lost.mp3"
};
static const unsigned char sample_3_nothing_lost_vtt[] = {
#embed "../../../examples/sample-show/3-nothing-lost.vtt"
};
static const unsigned char sample_cover_png[] = {
#embed "../../../examples/sample-show/cover.png"
};
static const unsigned char sample_feed_xml[] = {
#embed "../../../examples/sample-show/feed.xml"
};

#define ENTRY(path, bytes) {path, bytes, sizeof bytes}

// Style sheets are joined in this order.
static const satchel_embedded_file files[] = {
    ENTRY("Web/api.js", web_api_js),
    ENTRY("Web/changes.js", web_changes_js),
    ENTRY("Web/connection.js", web_connection_js),
    ENTRY("Web/dom.js", web_dom_js),
    ENTRY("Web/format.js", web_format_js),
    ENTRY("Web/icons.svg", web_icons_svg),
    ENTRY("Web/icons/1400.png", web_icons_1400_png),
    ENTRY("Web/icons/192.png", web_icons_192_png),
    ENTRY("Web/icons/512.png", web_icons_512_png),
    ENTRY("Web/journal.js", web_journal_js),
    ENTRY("Web/locate.js", web_locate_js),
    ENTRY("Web/logo.svg", web_logo_svg),
    ENTRY("Web/main.js", web_main_js),
    ENTRY("Web/offline/answers.js", web_offline_answers_js),
    ENTRY("Web/offline/device.js", web_offline_device_js),
    ENTRY("Web/offline/effects.js", web_offline_effects_js),
    ENTRY("Web/offline/known.js", web_offline_known_js),
    ENTRY("Web/offline/marker.js", web_offline_marker_js),
    ENTRY("Web/offline/pack.js", web_offline_pack_js),
    ENTRY("Web/offline/packer.js", web_offline_packer_js),
    ENTRY("Web/offline/queries.js", web_offline_queries_js),
    ENTRY("Web/offline/renames.js", web_offline_renames_js),
    ENTRY("Web/offline/rules.js", web_offline_rules_js),
    ENTRY("Web/offline/screens/device.js", web_offline_screens_device_js),
    ENTRY("Web/offline/screens/draw.js", web_offline_screens_draw_js),
    ENTRY("Web/offline/screens/item.js", web_offline_screens_item_js),
    ENTRY("Web/offline/screens/lists.js", web_offline_screens_lists_js),
    ENTRY("Web/offline/screens/parts.js", web_offline_screens_parts_js),
    ENTRY("Web/offline/snapshot.js", web_offline_snapshot_js),
    ENTRY("Web/offline/tagged.js", web_offline_tagged_js),
    ENTRY("Web/offline/times.js", web_offline_times_js),
    ENTRY("Web/offline/transfer.js", web_offline_transfer_js),
    ENTRY("Web/offline/verdict.js", web_offline_verdict_js),
    ENTRY("Web/offline/wanted.js", web_offline_wanted_js),
    ENTRY("Web/pages/books.js", web_pages_books_js),
    ENTRY("Web/pages/checkin.js", web_pages_checkin_js),
    ENTRY("Web/pages/far.js", web_pages_far_js),
    ENTRY("Web/pages/forms.js", web_pages_forms_js),
    ENTRY("Web/pages/keep.js", web_pages_keep_js),
    ENTRY("Web/pages/lists.js", web_pages_lists_js),
    ENTRY("Web/pages/live.js", web_pages_live_js),
    ENTRY("Web/pages/load.js", web_pages_load_js),
    ENTRY("Web/pages/morph.js", web_pages_morph_js),
    ENTRY("Web/pages/navigation.js", web_pages_navigation_js),
    ENTRY("Web/pages/places.js", web_pages_places_js),
    ENTRY("Web/pages/reorder.js", web_pages_reorder_js),
    ENTRY("Web/pages/search.js", web_pages_search_js),
    ENTRY("Web/pages/status.js", web_pages_status_js),
    ENTRY("Web/photo.js", web_photo_js),
    ENTRY("Web/places/map.js", web_places_map_js),
    ENTRY("Web/places/pin.js", web_places_pin_js),
    ENTRY("Web/places/places.js", web_places_places_js),
    ENTRY("Web/player/companions.js", web_player_companions_js),
    ENTRY("Web/player/player.js", web_player_player_js),
    ENTRY("Web/player/remote.js", web_player_remote_js),
    ENTRY("Web/player/rows.js", web_player_rows_js),
    ENTRY("Web/player/view.js", web_player_view_js),
    ENTRY("Web/reader/epub.js", web_reader_epub_js),
    ENTRY("Web/reader/notes.js", web_reader_notes_js),
    ENTRY("Web/reader/pdf.js", web_reader_pdf_js),
    ENTRY("Web/reader/place.js", web_reader_place_js),
    ENTRY("Web/reader/reader.js", web_reader_reader_js),
    ENTRY("Web/reader/text.js", web_reader_text_js),
    ENTRY("Web/reader/view.js", web_reader_view_js),
    ENTRY("Web/share.js", web_share_js),
    ENTRY("Web/storage.js", web_storage_js),
    ENTRY("Web/styles/base.css", web_styles_base_css),
    ENTRY("Web/styles/books.css", web_styles_books_css),
    ENTRY("Web/styles/controls.css", web_styles_controls_css),
    ENTRY("Web/styles/frame.css", web_styles_frame_css),
    ENTRY("Web/styles/lists.css", web_styles_lists_css),
    ENTRY("Web/styles/offline.css", web_styles_offline_css),
    ENTRY("Web/styles/pages.css", web_styles_pages_css),
    ENTRY("Web/styles/photos.css", web_styles_photos_css),
    ENTRY("Web/styles/places.css", web_styles_places_css),
    ENTRY("Web/styles/player.css", web_styles_player_css),
    ENTRY("Web/toast.js", web_toast_js),
    ENTRY("Web/worker/worker.js", web_worker_worker_js),
    ENTRY("docs/openapi.json", docs_openapi_json),
    ENTRY("examples/sample-show/1-welcome.mp3", sample_1_welcome_mp3),
    ENTRY("examples/sample-show/1-welcome.vtt", sample_1_welcome_vtt),
    ENTRY("examples/sample-show/2-finding-shows.mp3", sample_2_finding_shows_mp3),
    ENTRY("examples/sample-show/2-finding-shows.vtt", sample_2_finding_shows_vtt),
    ENTRY("examples/sample-show/3-nothing-lost.mp3", sample_3_nothing_lost_mp3),
    ENTRY("examples/sample-show/3-nothing-lost.vtt", sample_3_nothing_lost_vtt),
    ENTRY("examples/sample-show/cover.png", sample_cover_png),
    ENTRY("examples/sample-show/feed.xml", sample_feed_xml),
};

const satchel_embedded_file *satchel_embedded_files(void) { return files; }
size_t satchel_embedded_file_count(void) { return sizeof files / sizeof *files; }
