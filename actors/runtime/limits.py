"""Every limit that the server keeps. Each is a setting, under `limits`."""

from typing import Annotated, TypeAlias

from attrs import frozen

from protocol.codec.marks import Limit

Count: TypeAlias = Annotated[int, Limit(min=1)]
Amount: TypeAlias = Annotated[float, Limit(min=0.001)]
Fraction: TypeAlias = Annotated[float, Limit(0.001, 1)]


@frozen
class Limits:
    # One connection
    message_bytes: Count = 64 * 1024
    nesting: Annotated[int, Limit(4, 200)] = 32
    name_chars: Count = 32
    messages_per_second: Amount = 100
    message_burst: Count = 200
    handshake_seconds: Amount = 10
    silence_seconds: Amount = 28
    outbox_bytes: Count = 1 << 20

    # One address. These do not apply to direct loopback clients.
    connections_per_address: Count = 100
    identities_per_minute: Count = 60
    tables_per_address: Count = 50
    tables_per_minute: Count = 30
    reloads_per_minute: Count = 120
    uploads_per_minute: Count = 240
    checking_seconds_per_minute: Amount = 15
    address_share: Fraction = 0.15
    megabytes_per_day: Amount = 500
    loaded_megabytes: Amount = 128
    sign_ins_per_minute: Count = 30
    lookups_per_minute: Count = 300
    changes_per_minute: Count = 60

    # The process
    connections: Count = 16_000
    tables: Count = 5_000
    reloads: Count = 500
    listed_tables: Count = 500
    free_megabytes: Annotated[int, Limit(min=0)] = 200
    unattended_share: Fraction = 0.1
    check_seconds: Amount = 20

    # One table
    watchers: Annotated[int, Limit(min=0)] = 100
    snapshot_events_per_second: Amount = 10_000
    talk_chars: Count = 200
    talk_per_second: Amount = 2
    talk_burst: Count = 10
    talk_lines: Count = 2_000
    table_inputs: Count = 200_000
    table_bytes: Count = 64 << 20
    step_calls: Count = 500_000
    step_bytes: Count = 8 << 20
    stall_seconds: Amount = 3
    unattended_bot_seconds: Amount = 0.1

    # The club
    guesses_per_hour: Amount = 30
    webhook_seconds: Amount = 10

    # Absence
    return_seconds: Annotated[float, Limit(min=0)] = 30
    suspend_seconds: Amount = 30
    abandon_days: Amount = 30
    absent_seat_seconds: Amount = 300
    empty_table_seconds: Amount = 900
