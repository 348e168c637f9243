"""A TLS certificate for 127.0.0.1, good for 30 days."""

import shutil
import ssl
import subprocess

import pytest


def new_certificate(folder):
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed")
    pem, key = folder / "site.pem", folder / "site.key"
    words = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test -addext"
    subprocess.run(
        [*words.split(), "subjectAltName=IP:127.0.0.1", "-days", "30", "-out", pem, "-keyout", key],
        check=True,
        capture_output=True,
    )
    return pem, key, ssl.create_default_context(cafile=pem)
