"""The worker processes, given jobs that misbehave on purpose."""

import asyncio
import os
import signal
import time

import pytest

from door.workers.processes import Processes
from tests.support.servers import alive, eventually


@pytest.fixture
async def pool():
    pool = Processes(1)
    yield pool
    pool.close()


async def test_a_death_fails_no_job_and_the_waiting_ones_still_get_a_process(pool):
    first = await pool(os.getpid)
    os.kill(first, signal.SIGKILL)
    (second,) = set(await asyncio.gather(*(pool(os.getpid) for _ in range(5))))
    assert second not in (first, os.getpid())


async def test_a_job_that_raises_says_where_and_leaves_the_worker_be(pool):
    worker = await pool(os.getpid)
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        await pool(divmod, 1, 0)
    assert await pool(os.getpid) == worker


async def test_an_abandoned_jobs_answer_goes_to_nobody_else(pool):
    abandoned = asyncio.create_task(pool(time.sleep, 0.1))
    await asyncio.sleep(0)
    abandoned.cancel()
    assert await pool(abs, -7) == 7


async def test_closing_does_not_wait_for_the_job_in_hand(pool, tmp_path):
    worker, begun = await pool(os.getpid), tmp_path / "begun"
    job = asyncio.create_task(pool(exec, f"import time; open({str(begun)!r}, 'w'); time.sleep(3600)"))
    await asyncio.to_thread(eventually, begun.exists)
    assert alive(worker) and not job.done()

    pool.close()

    eventually(lambda: not alive(worker))
    with pytest.raises(EOFError):  # not done again, on a thread or in another process
        await asyncio.wait_for(job, 30)
