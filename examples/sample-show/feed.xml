<?xml version="1.0" encoding="UTF-8"?>
<!-- A sample made for Satchel. The voice is a speech synthesiser; scripts/make-samples makes the audio. -->
<rss version="2.0" xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd"
     xmlns:podcast="https://podcastindex.org/namespace/1.0" xmlns:psc="http://podlove.org/simple-chapters">
  <channel>
    <title>A Tour of Satchel (sample)</title>
    <description>Three short sample episodes that come with Satchel, so that you can try it with no internet.</description>
    <language>en</language>
    <itunes:author>Satchel samples</itunes:author>
    <itunes:image href="cover.png"/>
    <item>
      <title>Nothing is lost (sample)</title>
      <guid isPermaLink="false">satchel-sample-3</guid>
      <pubDate>Thu, 03 Dec 2026 09:00:00 GMT</pubDate>
      <description><![CDATA[<p>What happens when feeds move and downloads break.</p>
        <ul><li>0:03 What publishers do</li><li>0:13 Downloads that resume</li></ul>]]></description>
      <enclosure url="3-nothing-lost.mp3" length="58227" type="audio/mpeg"/>
      <itunes:duration>19</itunes:duration>
      <itunes:episode>3</itunes:episode>
      <podcast:transcript url="3-nothing-lost.vtt" type="text/vtt"/>
      <psc:chapters>
        <psc:chapter start="0" title="Introduction"/>
        <psc:chapter start="3.2" title="Feeds that change"/>
        <psc:chapter start="13.1" title="Downloads"/>
      </psc:chapters>
    </item>
    <item>
      <title>Finding shows (sample)</title>
      <guid isPermaLink="false">satchel-sample-2</guid>
      <pubDate>Wed, 02 Dec 2026 09:00:00 GMT</pubDate>
      <description><![CDATA[<p>Search, paste a link, or bring your subscriptions from another app.</p>
        <ul><li>0:03 Search</li><li>0:07 Links</li><li>0:11 OPML</li></ul>]]></description>
      <enclosure url="2-finding-shows.mp3" length="56895" type="audio/mpeg"/>
      <itunes:duration>18</itunes:duration>
      <itunes:episode>2</itunes:episode>
      <podcast:transcript url="2-finding-shows.vtt" type="text/vtt"/>
    </item>
    <item>
      <title>Welcome to Satchel (sample)</title>
      <guid isPermaLink="false">satchel-sample-1</guid>
      <pubDate>Tue, 01 Dec 2026 09:00:00 GMT</pubDate>
      <description><![CDATA[<p>Find a thing, keep it, have it offline.</p>]]></description>
      <enclosure url="1-welcome.mp3" length="52585" type="audio/mpeg"/>
      <itunes:duration>17</itunes:duration>
      <itunes:episode>1</itunes:episode>
      <podcast:transcript url="1-welcome.vtt" type="text/vtt"/>
    </item>
  </channel>
</rss>
