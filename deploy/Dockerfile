# From the project's root: docker build -f deploy/Dockerfile -t footwork:0.3.0 .

# The full image has the C compiler that the core is built with.
FROM python:3.13 AS build
COPY . /source
RUN python -m venv /opt/footwork \
    && /opt/footwork/bin/pip install --no-cache-dir "/source[metrics]"

FROM python:3.13-slim
COPY --from=build /opt/footwork /opt/footwork
ENV PATH=/opt/footwork/bin:$PATH
RUN footwork --version | grep -F "(compiled)" \
    && useradd --uid 10001 --create-home footwork
# A number, so that Kubernetes can tell that it isn't root.
USER 10001
# The game's port, and those of --web and of a relay if you ask for them.
EXPOSE 47800/udp 8080/tcp 8080/udp 47900/udp
ENTRYPOINT ["footwork", "serve", "--host", "0.0.0.0"]
CMD ["arena"]
