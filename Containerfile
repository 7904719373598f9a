# Satchel, with the programs that it can use. docs/server.md says how to run it.
ARG BUILDER=docker.io/library/swift:6.2-bookworm
ARG BASE=docker.io/library/debian:bookworm-slim
# `prebuilt` takes a file named satchel from beside this one, which was built for the base's release of Debian.
ARG BINARY=compiled

FROM $BUILDER AS compiled
WORKDIR /source
COPY . .
RUN scripts/setup build \
    && swift build -c release --static-swift-stdlib --product satchel \
    && install --strip .build/release/satchel /satchel

FROM scratch AS prebuilt
COPY satchel /satchel

FROM $BINARY AS binary

FROM $BASE
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        ca-certificates curl tzdata \
        libcurl4 libgnutls30 libgumbo1 libmicrohttpd12 libqrencode4 libsodium23 libsqlite3-0 libxml2 libzip4 \
        ffmpeg libjs-leaflet libjs-pdf libtimezonemap-data libvips-tools poppler-data poppler-utils \
    && rm -rf /var/lib/apt/lists/* \
    && install -d -o 1000 -g 1000 /data
COPY --from=binary /satchel /usr/local/bin/satchel
ENV SATCHEL_HOME=/data
USER 1000:1000
VOLUME /data
EXPOSE 7373 7443
HEALTHCHECK --start-period=5m CMD ["curl", "--fail", "--silent", "--noproxy", "*", "http://127.0.0.1:7373/healthz"]
ENTRYPOINT ["satchel"]
CMD ["serve", "--listen", "0.0.0.0:7373", "--https", "0.0.0.0:7443"]
