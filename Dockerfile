ARG GO_IMAGE=golang:1.26
FROM ${GO_IMAGE} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags=-s -o /out/uttt ./cmd/uttt && mkdir -p /out/volume/data

FROM scratch
COPY --from=build /out/uttt /uttt
# A new volume takes its owner from this directory.
COPY --from=build --chown=65532:65532 /out/volume/ /
USER 65532:65532
# The image has no /tmp, which SQLite needs for a large sort.
ENV UTTT_ADDR=:8080 UTTT_DATA=/data SQLITE_TMPDIR=/data
# The health check is not given the server's flags, so it reads the address from a file.
ENV UTTT_ADDR_FILE=/data/address UTTT_HTTP_ADDR=:8081
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s CMD ["/uttt", "health"]
ENTRYPOINT ["/uttt"]
