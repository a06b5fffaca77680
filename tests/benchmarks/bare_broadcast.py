"""The phones' yardstick: aiohttp alone, passing on what is posted to every open stream. It prints its link."""

import asyncio
import socket

from aiohttp import web

streams = []


async def answer(request):
    if request.method == "POST":
        view = await request.read()
        for stream in streams:
            await stream.write(b"event: view\ndata: " + view + b"\n\n")
        return web.Response(body=view)
    stream = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    await stream.prepare(request)
    streams.append(stream)
    return await asyncio.Future()


async def main():
    listening = socket.create_server(("127.0.0.1", 0))
    server = await asyncio.get_running_loop().create_server(web.Server(answer), sock=listening)
    print(f"http://127.0.0.1:{listening.getsockname()[1]}/", flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main())
