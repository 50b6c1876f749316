"""A server's identity: a key and a self-signed certificate in one PEM file, made on first use and then kept."""

import os
import tempfile
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import platformdirs
from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from footwork.errors import NetworkError

PEM = serialization.Encoding.PEM
MAX_BYTES = 100_000


@dataclass(frozen=True)
class Identity:
    certificate: bytes
    key: bytes
    fingerprint: str


def default_file(name: str = "identity.pem") -> Path:
    return platformdirs.user_data_path("footwork", appauthor=False) / name


def load_identity(file: Path) -> Identity:
    """A file that can't be read is never replaced: that would change the address that players hold."""
    try:
        if not os.path.lexists(file):
            _create(file)
        if not file.is_file() or file.stat().st_size > MAX_BYTES:
            raise ValueError
        data = file.read_bytes()
        certificate, key = x509.load_pem_x509_certificate(data), serialization.load_pem_private_key(data, None)
        if not isinstance(key, ec.EllipticCurvePrivateKey) or certificate.public_key() != key.public_key():
            raise ValueError
    except OSError as error:
        raise NetworkError(f"can't use the identity file {file}: {error.strerror}") from None
    except (ValueError, TypeError, UnsupportedAlgorithm):
        raise NetworkError(
            f"{file} is not a server's identity (an EC key and its certificate, as PEM); "
            "restore it, or remove it to get a new one and a new address"
        ) from None
    return Identity(certificate.public_bytes(PEM), _key_bytes(key), certificate.fingerprint(hashes.SHA256()).hex())


def self_signed(start: datetime, end: datetime) -> tuple[x509.Certificate, ec.EllipticCurvePrivateKey]:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "footwork")])
    builder = x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number(), start, end)
    # Chromium refuses one with no such name.
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName("footwork")]), critical=False)
    return builder.sign(key, hashes.SHA256()), key


def _create(file: Path) -> None:
    # Clients pin the fingerprint, so there is no reason for it to expire.
    certificate, key = self_signed(datetime(2020, 1, 1, tzinfo=UTC), datetime(9999, 12, 31, tzinfo=UTC))
    file.parent.mkdir(parents=True, exist_ok=True)
    # Only its owner can read a temporary file, and renaming it means that a crash can't leave half of one.
    with tempfile.NamedTemporaryFile(dir=file.parent, delete=False) as draft:
        draft.write(certificate.public_bytes(PEM) + _key_bytes(key))
    os.replace(draft.name, file)


def _key_bytes(key: ec.EllipticCurvePrivateKey) -> bytes:
    return key.private_bytes(PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
