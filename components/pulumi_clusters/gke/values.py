"""Google Cloud's own syntax for single options."""

from typing import Annotated

from pulumi_clusters.options.values import matching

_REGION = r"[a-z]+-[a-z]+\d+"
_NAME = r"[a-z]([a-z0-9-]{0,61}[a-z0-9])?"
_PROJECT = r"([a-z0-9.-]+:)?[a-z][a-z0-9-]{4,28}[a-z0-9]"

Location = Annotated[
    str,
    matching(
        rf"{_REGION}(-[a-z0-9]+)?",
        "is neither a region nor a zone",
        "write one such as europe-west4 or europe-west4-a",
    ),
]
Zone = Annotated[
    str, matching(rf"{_REGION}-[a-z0-9]+", "is not a zone", "write one such as europe-west4-a")
]
ProjectId = Annotated[
    str,
    matching(
        _PROJECT,
        "a project id is 6 to 30 lower-case letters, digits or '-', and starts with a letter",
        "give the id, not the project's name or number",
    ),
]
ResourceName = Annotated[
    str,
    matching(
        _NAME,
        "must be up to 63 lower-case letters, digits or '-', with a letter first and no '-' last",
        "write one such as web-nodes",
    ),
]
NetworkId = Annotated[
    str,
    matching(
        rf"((https://\S+/)?projects/{_PROJECT}/global/networks/)?{_NAME}",
        "is not a network",
        "give its name, or projects/PROJECT/global/networks/NAME",
    ),
]
SubnetId = Annotated[
    str,
    matching(
        rf"((https://\S+/)?projects/{_PROJECT}/regions/{_REGION}/subnetworks/)?{_NAME}",
        "is not a subnet",
        "give its name, or projects/PROJECT/regions/REGION/subnetworks/NAME",
    ),
]
KmsKey = Annotated[
    str,
    matching(
        r"projects/[^/\s]+/locations/[a-z0-9-]+/keyRings/[\w-]+/cryptoKeys/[\w-]+",
        "is not a Cloud KMS key",
        "write projects/PROJECT/locations/REGION/keyRings/RING/cryptoKeys/KEY, with no version",
    ),
]
Member = Annotated[
    str,
    matching(
        r"(user|group|serviceAccount):[^\s@]+@\S+|principal(Set)?://\S+",
        "is not an IAM member that can be an administrator",
        "start it with user:, group:, serviceAccount:, principal:// or principalSet://",
    ),
]
Role = Annotated[
    str,
    matching(
        r"((projects|organizations)/[^/\s]+/)?roles/[\w.]+",
        "is not an IAM role",
        "write one such as roles/storage.objectViewer, or projects/PROJECT/roles/NAME",
    ),
]
ServiceAccountEmail = Annotated[
    str,
    matching(
        r"[\w.-]+@[\w.-]+\.gserviceaccount\.com",
        "is not a service account's address",
        "write one such as nodes@PROJECT.iam.gserviceaccount.com",
    ),
]


def is_zone(location: str) -> bool:
    return location.count("-") == 2


def region_of(location: str) -> str:
    return location.rpartition("-")[0] if is_zone(location) else location
