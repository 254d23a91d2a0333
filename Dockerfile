# UNTESTED: this file has never been built. The package that it makes and installs has been.
FROM debian:12-slim AS build
WORKDIR /src
COPY . .
RUN ./scripts/package

FROM debian:12-slim
COPY --from=build /src/build/package/*.deb /tmp/
RUN apt-get update \
 && apt-get install --yes --no-install-recommends /tmp/kept_*.deb \
 && rm -rf /tmp/*.deb /var/lib/apt/lists/* \
 && useradd --uid 1000 --create-home kept \
 && install -d -o kept -g kept -m 700 /data
USER kept
ENV KEPT_DATA=/data
VOLUME /data
EXPOSE 8765
ENTRYPOINT ["kept"]
CMD ["serve", "--host", "0.0.0.0"]
