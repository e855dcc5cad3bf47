from actors.games.relay.game import RELAY
from actors.testing.scenario import move, scenario


async def test_lines_go_round_the_table_until_the_last():
    async with scenario(RELAY, seats=2, options={"turns": 3}) as table:
        await table.play(move(0, "speak", text="a"), move(1, "speak", text="b"), then=[0])
        assert table.view(None).public["speaker"] == 0
        await table.play(move(0, "speak", text="c"))

        spoken = [(event["seat"], event["text"]) for event in table.events(None, "spoke")]
        assert spoken == [(0, "a"), (1, "b"), (0, "c")]
        assert table.ended.winners == (0, 1)


async def test_a_silent_speaker_gives_an_empty_line_after_a_minute():
    async with scenario(RELAY, seats=2) as table:
        await table.wait(59.9)
        assert table.asked == [0]
        await table.wait(0.1)

        assert table.events(1, "spoke") == [
            {"type": "spoke", "seat": 0, "text": "", "label": "Ann: …"}
        ]
        assert table.prompt(1).ms_left == 60_000
