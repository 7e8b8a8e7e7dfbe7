using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Threading;

namespace Maniple.Interop
{
    /// <summary>Hands the library's tasks to a <see cref="ParallelFor"/>.</summary>
    internal sealed class Jobs
    {
        private static readonly parallel_for.run_function RunFunction = Run;

        private readonly ParallelFor host;
        private Batch? spare;

        private Jobs(ParallelFor host) => this.host = host;

        internal static parallel_for ToRaw(ParallelFor? host, Context context) => host is null
            ? default
            : new parallel_for
            {
                run = Marshal.GetFunctionPointerForDelegate(RunFunction),
                context = context.Add(new Jobs(host)),
            };

        [MonoPInvokeCallback(typeof(parallel_for.run_function))]
        private static void Run(IntPtr context, nuint count, IntPtr task, IntPtr work)
        {
            try
            {
                var jobs = Context.Target<Jobs>(context);
                // Worlds on several threads may share a level, and so be here at once.
                Batch batch = Interlocked.Exchange(ref jobs.spare, null) ?? new Batch();
                batch.Run(jobs.host, (int)count, task, work);
                Volatile.Write(ref jobs.spare, batch);
            }
            catch (Exception exception)
            {
                Errors.Hold(exception);
            }
        }

        /// <summary>Runs each task once and returns when all are done, whatever the host does.</summary>
        private sealed class Batch
        {
            private readonly Dictionary<long, Api.task_function> functions = new();
            private readonly Action<int> runOne;
            private int[] isWaiting = Array.Empty<int>();
            private Api.task_function? task;
            private IntPtr work;
            private int unfinished;
            private Exception? failure;

            internal Batch() => runOne = RunOne;

            internal void Run(ParallelFor host, int count, IntPtr function, IntPtr argument)
            {
                if (!functions.TryGetValue((long)function, out task))
                {
                    task = Marshal.GetDelegateForFunctionPointer<Api.task_function>(function);
                    functions.Add((long)function, task);
                }
                work = argument;
                unfinished = count;
                if (isWaiting.Length < count) isWaiting = new int[count];
                for (int i = 0; i < count; i++) Volatile.Write(ref isWaiting[i], 1);

                failure = Errors.TakeHeld();
                try
                {
                    host(count, runOne);
                }
                catch (Exception exception)
                {
                    Interlocked.CompareExchange(ref failure, exception, null);
                }

                for (int i = 0; i < count; i++) RunOne(i);
                SpinWait spin = default;
                while (Volatile.Read(ref unfinished) != 0) spin.SpinOnce();
                Errors.Hold(Interlocked.Exchange(ref failure, null));
            }

            private void RunOne(int index)
            {
                if (Interlocked.Exchange(ref isWaiting[index], 0) == 0) return;
                task!(work, (nuint)index);
                // A terrain may have thrown on this thread, which is not the one that will check.
                if (Errors.IsHolding) Interlocked.CompareExchange(ref failure, Errors.TakeHeld(), null);
                Interlocked.Decrement(ref unfinished);
            }
        }
    }
}
