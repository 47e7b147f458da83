package io.memtrace.system.process;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.MMapDirectory;

/** Writes an index, opens it three times, and closes only the first of those readers. */
public final class LuceneProgram {
  private static final List<DirectoryReader> FORGOTTEN = new ArrayList<>();

  public static void main(String[] args) throws IOException {
    Directory directory = new MMapDirectory(Path.of(args[0]));
    try (IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig())) {
      Random random = new Random(1);
      for (int i = 0; i < 20; i++) {
        byte[] noise = new byte[100_000];
        random.nextBytes(noise);
        writer.addDocument(
            List.of(new StringField("id", "d" + i, Field.Store.NO), new StoredField("n", noise)));
      }
    }
    search(directory);
    forget(directory);
    forget(directory);
  }

  private static void search(Directory directory) throws IOException {
    try (DirectoryReader reader = DirectoryReader.open(directory)) {
      reader.storedFields().document(3);
    }
  }

  private static void forget(Directory directory) throws IOException {
    DirectoryReader reader = DirectoryReader.open(directory);
    reader.leaves().get(0).reader().checkIntegrity();
    FORGOTTEN.add(reader);
  }
}
