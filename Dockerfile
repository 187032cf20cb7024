FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/portal && /opt/portal/bin/pip install --no-cache-dir -c constraints.txt .

FROM python:3.11-slim
COPY --from=build /opt/portal /opt/portal
# A new volume takes the owner of the folder that it is mounted on.
RUN useradd --system --uid 10001 portal && install -d -o portal /data /data/static
ENV PATH="/opt/portal/bin:$PATH" PORTAL_DATA_DIR=/data PYTHONUNBUFFERED=1
USER portal
WORKDIR /data
EXPOSE 8000
CMD ["portal", "serve", "--host", "0.0.0.0"]
