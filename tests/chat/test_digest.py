import pytest

from tests.world import add, add_waiting, finish_day


def digests(chat):
    return sum(message.text.startswith("📚") for message in chat.messages)


async def test_the_digest_says_what_there_is_and_starts_the_review(world, chat):
    await add_waiting(chat, 30)
    await finish_day(chat)
    await world.sweep_at("2026-03-03T08:59Z")
    assert not digests(chat)

    await world.sweep_at("2026-03-03T09:00Z")

    digest = chat.news()
    assert "Today: 10 due" in digest and "It should take about" in digest and "new today: " in digest
    assert "assuming your time zone is UTC" in digest
    assert digest.buttons == ["Start review", "Change time zone"]
    assert "Card 1/" in await chat.tap("Start review")


async def test_there_is_none_with_nothing_to_do(world, chat):
    await add(chat, "a")
    await finish_day(chat, "Easy")

    await world.sweep_at("2026-03-03T09:00Z")

    assert not digests(chat)


async def test_it_keeps_local_time_across_a_clock_change(world, chat):
    await add(chat, "a")
    await chat.say("/timezone Berlin")
    for early, due, sent in (("03-28T07:59", "03-28T08:00", 1), ("03-29T06:59", "03-29T07:00", 2)):
        await world.sweep_at(f"2026-{early}Z")
        assert digests(chat) == sent - 1
        await world.sweep_at(f"2026-{due}Z")
        assert digests(chat) == sent
    assert "assuming" not in chat.screen


@pytest.mark.parametrize(("first", "at"), [("2026-03-27", "02:30"), ("2026-10-23", "02:30"), ("2026-03-27", "00:30")])
async def test_one_a_day_when_its_hour_is_skipped_or_repeated(world, chat, first, at):
    world.go_to(f"{first}T12:00Z")
    await add(chat, "a")
    await chat.say("/timezone Berlin")
    await chat.say(f"/remind {at}")

    for _ in range(4 * 48):
        world.skip(minutes=30)
        await world.sweep_at()

    assert digests(chat) == 4


async def test_neither_a_restart_nor_a_later_time_sends_a_second(world, chat):
    await add(chat, "a")
    await world.sweep_at("2026-03-03T09:00:10Z")
    await world.restart()
    await chat.say("/remind 10:00")

    await world.sweep_at("2026-03-03T10:00Z")

    assert digests(chat) == 1


@pytest.mark.parametrize(("back_at", "sent"), [("03-03T14:59", 1), ("03-03T15:01", 0), ("03-09T10:00", 1)])
async def test_one_missed_goes_out_unless_it_is_six_hours_late(world, chat, back_at, sent):
    await add(chat, "a")

    await world.sweep_at(f"2026-{back_at}Z")

    assert digests(chat) == sent


async def test_a_time_already_past_means_tomorrow(world, chat):
    await add(chat, "a")
    assert "tomorrow at 09:00" in await chat.say("/remind 09:00")
    await world.sweep_at()
    assert not digests(chat)

    assert "off" in await chat.say("/remind off")
    await world.sweep_at("2026-03-03T09:00Z")
    assert not digests(chat)
    assert "not a time of day" in await chat.say("/remind 25:00")


@pytest.mark.parametrize("announced", [True, False])
async def test_a_user_who_blocked_the_bot_gets_none_until_they_return(world, chat, announced):
    await add(chat, "a")
    await chat.block() if announced else world.api.fail("sendMessage", 403, "Forbidden: bot was blocked by the user")
    await world.sweep_at("2026-03-03T09:00Z")
    world.api.calls.clear()

    await world.sweep_at("2026-03-04T09:00Z")
    assert not [call for call in world.api.calls if call.method == "sendMessage"]

    await chat.say("/start")
    await world.sweep_at("2026-03-05T09:00Z")
    assert digests(chat) == 1


@pytest.mark.parametrize("fault", [502, 429, "time-out after it arrived"])
async def test_only_a_certain_failure_is_retried(world, chat, fault):
    await add(chat, "a")
    if isinstance(fault, int):
        world.api.fail("sendMessage", fault, retry_after=3 if fault == 429 else None)
    else:
        world.api.time_out("sendMessage", after_effect=True)

    await world.sweep_at("2026-03-03T09:00Z")
    await world.sweep_at("2026-03-03T09:01Z")
    await world.sweep_at("2026-03-03T09:02Z")

    assert digests(chat) == 1


async def test_ignored_digests_thin_out_and_return_with_the_user(world, chat):
    await add(chat, "a")
    world.go_to("2026-03-02T09:00Z")
    sent_on = []
    for day in range(1, 15):
        world.skip(days=1)
        await world.sweep_at()
        sent_on += [day] if chat.news() else []
    assert sent_on == [1, 2, 3, 4, 5, 6, 7, 10, 13]

    await chat.say("/stats")
    world.skip(days=1)
    await world.sweep_at()
    assert chat.news()


async def test_the_digest_stats_and_review_agree(world, chat):
    await add(chat, *"abcdefghijkl")
    await finish_day(chat)
    await chat.say("/find")
    for number in ("1", "2"):
        await chat.tap(number)
        await chat.tap("Suspend")
        await chat.tap("‹ Back")

    await world.sweep_at("2026-03-03T09:00Z")
    digest = chat.news()

    assert "Today: 10 due" in digest
    assert "Due today: 10" in await chat.say("/stats")
    assert "Card 1/10" in await chat.say("/review")
    await finish_day(chat)
    assert "you are done" in await chat.tap("Start review", on=digest)
